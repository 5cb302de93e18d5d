// Package studio is the editor that "copra studio" serves to a browser.
//
//	server, err := studio.New("Resources", nil)
//	listener, err := studio.Listen(0)
//	fmt.Println(server.URL(listener.Addr()))
//	err = server.Serve(ctx, listener)
//
// The server holds all state and does all parsing, simulating and writing; the
// page shows it. Their protocol is private, and both ship in one binary.
//
// # Documents
//
// A workspace is the folder, through an [os.Root], with unsaved bytes laid over
// it. A document is an open file: its undo history, the files that it has read
// or changed, and what was loaded from them. Loaders see unsaved work because
// they read through the overlay, and a document reloads when a file it read changes.
//
// # Adding a view
//
// A view's Go file holds its actions. The page calls each by the name that it has
// in the table of actions.go, here "font.rename": action(onFontRename).
//
//	func onFontRename(c *call, args struct{ Name string }) (any, error) {
//		font, err := load(c, "font", func() (*label.Font, error) { return label.Load(c.env.FS, c.name, nil) })
//		...
//		c.put(c.name, data) // all the puts of a call are one step of undo
//		return nil, err
//	}
//
// An action answers with a value for JSON, a blob, or frames: draw lists for
// the page's WebGL canvas. Its errors reach the page as diagnostics.
//
// Its page module is page/views/NAME/view.js, whose default export is a View
// (see page/core/views.js), and its style is page/css/NAME.css. Both are found
// by name. page/core/document.js has the hooks that call actions, page/stage
// the canvas with pan and zoom, and page/ui the controls. In tests, openStudio
// gives a page in a shared Chromium, and newClient the server alone.
package studio
