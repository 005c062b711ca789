package cli

import (
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"parley/cmd/internal/face"
	"parley/cmd/internal/output"
	"parley/contract"
)

func showCommand(env *face.Env) *cobra.Command {
	cmd := &cobra.Command{Use: "show FILE", Short: "Show how a file reads", Args: cobra.ExactArgs(1)}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		file, err := os.Open(args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		data, err := io.ReadAll(io.LimitReader(file, contract.MaxBytes+1))
		if err != nil {
			return err
		}
		doc, err := contract.Read(filepath.ToSlash(args[0]), data, contract.Options{})
		if err != nil {
			return err
		}
		if *asJSON {
			return face.JSON(env.Out, output.NewFile(doc))
		}
		output.NewFile(doc).Print(env.Out)
		return nil
	}
	return cmd
}
