package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The bounds of a search of history. Past one, the oldest is left out.
const (
	maxCommits  = 2000
	maxVersions = 50 // of one path
	maxBlob     = 8 << 20
	maxTotal    = 64 << 20
)

// Commit is one commit with the regular files that it wrote or removed.
type Commit struct {
	ID      ID        `json:"id"`
	Time    time.Time `json:"time"`
	Subject string    `json:"subject"`
	Paths   []string  `json:"paths"`
	// blobs has, for each path, its new content's id, or "".
	blobs []string
}

// Commits returns the commits that HEAD has and base lacks, oldest first,
// merges aside.
func (r *Repo) Commits(ctx context.Context, base ID) ([]Commit, error) {
	input := ""
	if base != "" {
		input = "^" + string(base) + "\n"
	}
	commits, err := r.log(ctx, input)
	slices.Reverse(commits)
	return commits, err
}

// Before returns the last commit on HEAD's first-parent line that is older than t, or none.
func (r *Repo) Before(ctx context.Context, t time.Time) (ID, error) {
	older := fmt.Sprintf("--min-age=%d", t.Unix())
	out, err := r.text(ctx, "rev-list", "-1", "--first-parent", older, "--ignore-missing", "HEAD", "--")
	return ID(out), err
}

// log returns HEAD's commits, newest first. Input adds revisions and paths, a line each.
func (r *Repo) log(ctx context.Context, input string) ([]Commit, error) {
	out, err := r.feed(ctx, input, "log", "--ignore-missing", "--topo-order", "--no-merges",
		"--raw", "--no-abbrev", "--no-renames", "--no-color", "--no-notes", "-z", "--format=%H %ct %s",
		"--max-count="+strconv.Itoa(maxCommits), "HEAD", "--stdin")
	return parseLog(splitNUL(out)), err
}

func parseLog(fields []string) []Commit {
	var commits []Commit
	for i := 0; i < len(fields); i++ {
		field := strings.TrimPrefix(fields[i], "\n")
		if !strings.HasPrefix(field, ":") {
			id, rest, _ := strings.Cut(field, " ")
			stamp, subject, _ := strings.Cut(rest, " ")
			if seconds, err := strconv.ParseInt(stamp, 10, 64); err == nil {
				commits = append(commits, Commit{ID: ID(id), Time: time.Unix(seconds, 0).UTC(), Subject: subject})
			}
			continue
		}
		i++
		raw := strings.Fields(field) // :old-mode new-mode old-id new-id status
		if len(commits) == 0 || len(raw) != 5 || i == len(fields) {
			continue
		}
		blob := ""
		if strings.HasPrefix(raw[1], "100") {
			blob = raw[3]
		}
		last := &commits[len(commits)-1]
		last.Paths = append(last.Paths, fields[i])
		last.blobs = append(last.blobs, blob)
	}
	return commits
}

// Version is a file's bytes as one commit left them.
type Version struct {
	Commit ID
	Time   time.Time
	Path   string
	Data   []byte
}

// History returns the committed versions of the paths, oldest commit first,
// using two processes. It keeps the newest 50 versions of a path within 2,000
// commits and 64 MiB, and skips any over 8 MiB. Renames are not followed.
func (r *Repo) History(ctx context.Context, paths []string) ([]Version, error) {
	room := make(map[string]int, len(paths))
	for _, p := range paths {
		if !strings.ContainsAny(p, "\r\n") && p != "" {
			room[p] = maxVersions
		}
	}
	if len(room) == 0 {
		return nil, nil
	}
	commits, err := r.log(ctx, "--\n"+strings.Join(pathspecs(room), "\n")+"\n")
	if err != nil {
		return nil, err
	}
	var versions []Version
	var blobs []string
	for _, c := range commits {
		for i, p := range slices.Backward(c.Paths) {
			if c.blobs[i] != "" && room[p] > 0 {
				room[p]--
				versions = append(versions, Version{Commit: c.ID, Time: c.Time, Path: p})
				blobs = append(blobs, c.blobs[i])
			}
		}
	}
	if len(versions) == 0 {
		return nil, nil
	}
	if err := r.fill(ctx, versions, blobs); err != nil {
		return nil, err
	}
	versions = slices.DeleteFunc(versions, func(v Version) bool { return v.Data == nil })
	slices.Reverse(versions)
	return versions, nil
}

// pathspecs covers the paths with few enough names for git, which tries every
// name on every file: it widens them to their folders until there are.
func pathspecs(paths map[string]int) []string {
	var specs []string
	for p := range paths {
		specs = append(specs, p)
	}
	for len(specs) > 64 {
		for i, p := range specs {
			specs[i] = path.Dir(p)
		}
		slices.Sort(specs)
		specs = slices.Compact(specs)
	}
	return specs
}

// fill reads each version's blob. One that is missing or past a bound stays nil.
func (r *Repo) fill(ctx context.Context, versions []Version, blobs []string) error {
	cmd := r.command(ctx, "cat-file", "--batch", "--buffer")
	cmd.Stdin = strings.NewReader(strings.Join(blobs, "\n") + "\n")
	pipe, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	err = readBlobs(bufio.NewReader(pipe), versions)
	_ = pipe.Close()
	_ = cmd.Wait() // It fails when we stop reading early; a short answer shows in err.
	if err != nil {
		return errors.Join(ctx.Err(), fmt.Errorf("git cat-file: %w", err))
	}
	return nil
}

func readBlobs(in *bufio.Reader, versions []Version) error {
	total := 0
	for i := range versions {
		header, err := in.ReadString('\n') // "id blob size", or "id missing"
		if err != nil {
			return err
		}
		size, err := strconv.Atoi(strings.TrimSpace(header[strings.LastIndexByte(header, ' ')+1:]))
		if err != nil || size < 0 {
			continue
		}
		if size > maxBlob {
			if _, err := in.Discard(size + 1); err != nil {
				return err
			}
			continue
		}
		if total += size; total > maxTotal {
			return nil
		}
		data := make([]byte, size+1)
		if _, err := io.ReadFull(in, data); err != nil {
			return err
		}
		versions[i].Data = data[:size]
	}
	return nil
}
