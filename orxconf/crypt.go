package orxconf

import (
	"bytes"
	"cmp"

	"github.com/copra-kit/copra/diag"
)

// DefaultKey is the key that Orx encrypts with unless a game sets its own.
const DefaultKey = "Orx Default Encryption Key =)"

const encryptionTag = "OECF"

// IsEncrypted reports whether data starts as an encrypted config file does.
func IsEncrypted(data []byte) bool { return bytes.HasPrefix(data, []byte(encryptionTag)) }

// Encrypt returns a file in the engine's encrypted form. An empty key means
// [DefaultKey]. This only obscures: it is a repeating XOR, and anyone can
// recover both text and key. Do not protect secrets with it.
func Encrypt(plain []byte, key string) []byte {
	out := append([]byte(encryptionTag), plain...)
	xor(out[len(encryptionTag):], key)
	return out
}

// Decrypt undoes [Encrypt]; name is for errors. The format has no checksum, so a
// wrong key is noticed only if the result is plainly not text.
func Decrypt(name string, data []byte, key string) ([]byte, error) {
	if !IsEncrypted(data) {
		return nil, diag.Errorf(diag.Pos{File: name}, "not-encrypted", "the file is not encrypted: it does not start with %s", encryptionTag)
	}
	plain := bytes.Clone(data[len(encryptionTag):])
	xor(plain, key)
	if isGarbled(plain) {
		return nil, diag.Errorf(diag.Pos{File: name}, "wrong-key", "the file is encrypted, and this key does not turn it into text")
	}
	return plain, nil
}

func xor(data []byte, key string) {
	key = cmp.Or(key, DefaultKey)
	for i := range data {
		data[i] ^= key[i%len(key)]
	}
}

// isGarbled reports whether more than one byte in a hundred is a control character.
func isGarbled(text []byte) bool {
	controls := 0
	for _, c := range text {
		if c < ' ' && !isBlank(c) && !isLineEnd(c) || c == 0x7f {
			controls++
		}
	}
	return controls > len(text)/100
}
