package contract

// Read parses one file. The path, with forward slashes, gives the format and
// hints at the role; it is never opened. A file that is no part of a contract
// has no parts and a reason. The error, always an *Error, is for a file that
// is past a limit, is not text, or is a contract's file that does not parse.
func Read(path string, data []byte, opts Options) (*Document, error) {
	return nil, &Error{Path: path, Cause: "unbuilt"}
}
