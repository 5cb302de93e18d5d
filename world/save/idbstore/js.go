//go:build js

package idbstore

import (
	"errors"
	"syscall/js"
)

// try turns a JavaScript exception into an error.
func try(do func() error) (err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case js.Error:
			err = problem
		default:
			panic(problem)
		}
	}()
	return do()
}

// await blocks until target, a request or a transaction, fires one of two events.
func await(target js.Value, success, failure string) error {
	done := make(chan bool, 1)
	handler := js.FuncOf(func(_ js.Value, args []js.Value) any {
		done <- args[0].Get("type").String() == success
		return nil
	})
	defer handler.Release()
	target.Set("on"+success, handler)
	target.Set("on"+failure, handler)
	if <-done {
		return nil
	}
	if reason := target.Get("error"); reason.Truthy() {
		return errors.New(reason.Get("name").String() + ": " + reason.Get("message").String())
	}
	return errors.New("the browser cancelled the transaction")
}

func toJS(data []byte) js.Value {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// fromJS copies an ArrayBuffer or a Uint8Array. Anything else gives nil, which no CRC accepts.
func fromJS(value js.Value) []byte {
	byteArray := js.Global().Get("Uint8Array")
	if value.InstanceOf(js.Global().Get("ArrayBuffer")) {
		value = byteArray.New(value)
	}
	if !value.InstanceOf(byteArray) {
		return nil
	}
	data := make([]byte, value.Length())
	js.CopyBytesToGo(data, value)
	return data
}

// lock takes a Web Lock, which the browser frees if the tab closes. Pages that
// are not served over HTTPS or from localhost have no locks, and go without.
func lock(name string) (release func(), ok bool) {
	locks := js.Global().Get("navigator").Get("locks")
	if !locks.Truthy() {
		return func() {}, true
	}
	var resolve js.Value
	executor := js.FuncOf(func(_ js.Value, args []js.Value) any {
		resolve = args[0]
		return nil
	})
	defer executor.Release()
	held := js.Global().Get("Promise").New(executor)

	granted, ended := make(chan struct{}), make(chan struct{})
	onGrant := js.FuncOf(func(js.Value, []js.Value) any {
		close(granted)
		return held
	})
	onEnd := js.FuncOf(func(js.Value, []js.Value) any {
		close(ended)
		return nil
	})
	// A page that was just reloaded may have to wait a moment for its former self.
	patience := map[string]any{"signal": js.Global().Get("AbortSignal").Call("timeout", 1000)}
	locks.Call("request", name, patience, onGrant).Call("then", onEnd, onEnd)
	release = func() {
		resolve.Invoke()
		<-ended
		onGrant.Release()
		onEnd.Release()
	}
	select {
	case <-granted:
		return release, true
	case <-ended:
		release()
		return nil, false
	}
}
