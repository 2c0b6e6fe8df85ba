package gopls

import (
	"fmt"
	"strconv"
)

// EditorSettings returns what to paste into each editor to make it use the gopls at path.
func EditorSettings(path string) string {
	// JSON, Lua and TOML all read a path quoted as in Go.
	return fmt.Sprintf(`VS Code, in settings.json:

	"go.alternateTools": { "gopls": %[1]s },
	"go.toolsManagement.checkForUpdates": "off"

Neovim 0.11 or later, in init.lua:

	vim.lsp.config("gopls", { cmd = { %[1]s }, filetypes = { "go" }, root_markers = { "go.work", "go.mod" } })
	vim.lsp.enable("gopls")

Helix, in languages.toml:

	[language-server.gopls]
	command = %[1]s
`, strconv.Quote(path))
}
