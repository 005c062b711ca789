package workspace_test

import (
	"os"
	"testing"

	"parley/model"
	"parley/model/git/gittest"
)

const twoFeatures = "# A game\n## Features\n- F1: Sound\n- F2: Weather\n"

func TestWhichSpecAContractServes(t *testing.T) {
	r := newRig(t)
	r.write("contracts/"+terms1, editor)
	serves := func() model.SpecFile { return r.command().contract("sprint-1").SpecFile }
	want(t, "none", serves(), model.SpecFile{})
	r.write("docs/PRD_v2.md", twoFeatures)
	want(t, "in docs", serves().Path, "docs/PRD_v2.md")
	r.write("SPEC.md", twoFeatures)
	want(t, "nearer", serves().Path, "SPEC.md")
	r.write("goal.md", twoFeatures)
	r.write("contracts/"+terms1, "---\nspec: ../goal.md\n---\n"+editor)
	want(t, "named", serves().Path, "goal.md")

	outside := newRig(t)
	outside.write("private.md", twoFeatures)
	r.must(os.Symlink(outside.root, r.path("away")))
	r.write("contracts/"+terms1, "---\nspec: away/private.md\n---\n"+editor)
	if c := r.contract("sprint-1"); c.Served != nil || c.SpecFile.Fault == "" {
		t.Fatalf("read %v from outside the project", c.SpecFile)
	}
}

func TestASpecIsFoundAmongTheProjectsDocuments(t *testing.T) {
	for _, workspace := range []string{".", "docs", "docs/sprints", "harness"} {
		t.Run(workspace, func(t *testing.T) {
			project := rigAt(t, gittest.New(t).Dir)
			r := rigAt(t, project.path(workspace))
			r.write(terms1, editor)
			for _, name := range []string{"docs/prd/game.md", "docs/game-spec.md", "docs/product/prd.md"} {
				project.write(name, twoFeatures)
				want(t, "the spec", r.path(r.command().contract("sprint-1").SpecFile.Path), project.path(name))
			}
		})
	}
}

func TestAContractIsNotAnothersSpec(t *testing.T) {
	r := newRig(t)
	r.write("sound-spec.md", proposal("Contract: Sound", fills))
	r.write("weather-spec.md", proposal("Contract: Weather", undoes))
	snap := r.refresh()
	want(t, "contracts", len(snap.Contracts), 2)
	want(t, "specs", len(snap.Specs), 0)
}

func TestASpecOutsideTheWorkspaceIsWatched(t *testing.T) {
	project := rigAt(t, gittest.New(t).Dir)
	project.write("docs/spec.md", twoFeatures)
	r := rigAt(t, project.path("contracts"))
	r.write(terms1, "---\ncovers: F2, F3\n---\n"+editor)
	w := r.watch()
	w.untilContract("sprint-1", "one link", func(c *model.Summary) bool { return len(c.Links) == 1 })
	project.write("docs/spec.md", twoFeatures+"- F3: Music\n")
	w.untilContract("sprint-1", "two links", func(c *model.Summary) bool { return len(c.Links) == 2 })

	project.write("docs/other.md", "# A game\n## Wishes\n- F3: Music\n")
	r.must(r.ChooseSpec("../docs/other.md", "Wishes"))
	want(t, "the config", []string{r.Config().Spec, r.Config().SpecList}, []string{"docs/other.md", "Wishes"})
	want(t, "links", len(r.contract("sprint-1").Links), 1)
}

func TestTheCacheFollowsTheSpec(t *testing.T) {
	r := newRig(t)
	r.write("spec.md", twoFeatures)
	r.write(terms1, "---\ncovers: F3\n---\n"+editor)
	r.refresh()
	r.awaitTrustedStamps()
	r.write("spec.md", twoFeatures+"- F3: Music\n")
	want(t, "links", len(r.command().refresh().Contracts[0].Links), 1)
	r.remove("spec.md")
	want(t, "links with no spec", len(r.command().refresh().Contracts[0].Links), 0)
}
