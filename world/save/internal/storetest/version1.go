package storetest

import "strings"

// Version1 returns the records in each store's sample of its first format.
func Version1() map[string]string {
	return map[string]string{"player": "12 wood", "empty": "", "\x00\xff荒岛": "\x00\x01\xfe", "long": strings.Repeat("0123456789", 500)}
}
