package event_test

import (
	"fmt"

	"github.com/copra-kit/copra/event"
)

func ExampleHandler_ChangeMask() {
	const opened, closed, locked event.ID = 0, 1, 2
	var doors event.Topic[string]
	guard := doors.Add(func(id event.ID, door string) bool {
		fmt.Println("heard", id, door)
		return true
	}).Only(opened)

	doors.Send(closed, "gate")
	guard.ChangeMask(event.MaskOf(closed, locked), event.All)
	doors.Send(closed, "cellar")
	guard.Remove()
	doors.Send(locked, "cellar")
	// Output: heard 1 cellar
}
