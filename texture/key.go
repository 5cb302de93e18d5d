package texture

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"strings"
)

// keyStream is the pad that CCZp lays over a file.
type keyStream [1024]uint32

// ValidateKey returns an error unless key is 32 hex digits.
func ValidateKey(key string) error {
	_, err := parseKey(key)
	return err
}

func parseKey(text string) (key [4]uint32, err error) {
	raw, err := hex.DecodeString(strings.TrimSpace(text))
	if err != nil || len(raw) != 16 {
		// The key is a secret, so the message does not repeat it.
		return key, errors.New("a key is 32 hex digits: the four values given to setPvrEncryptionKeyPart, in order")
	}
	for i := range key {
		key[i] = binary.BigEndian.Uint32(raw[4*i:])
	}
	return key, nil
}

// newKeyStream runs six rounds of XXTEA over zeros.
func newKeyStream(key [4]uint32) *keyStream {
	var s keyStream
	var sum, prev uint32
	for range 6 {
		sum += 0x9E3779B9
		for i := range uint32(len(s)) {
			next := s[(i+1)%uint32(len(s))]
			a := (prev>>5 ^ next<<2) + (next>>3 ^ prev<<4)
			b := (sum ^ next) + (key[(i^sum>>2)&3] ^ prev)
			s[i] += a ^ b
			prev = s[i]
		}
	}
	return &s
}

// apply encrypts or decrypts a CCZp file in place: every word of the first
// 512 after the checksum, and every 64th from there on.
func (s *keyStream) apply(ccz []byte) {
	words := ccz[12:]
	for word, used := 0, 0; word < len(words)/4; used++ {
		at := words[4*word:]
		binary.LittleEndian.PutUint32(at, binary.LittleEndian.Uint32(at)^s[used%len(s)])
		if word < 512 {
			word++
		} else {
			word += 64
		}
	}
}

func cczChecksum(plain []byte) (sum uint32) {
	words := plain[12:]
	for i := range min(len(words)/4, 128) {
		sum ^= binary.LittleEndian.Uint32(words[4*i:])
	}
	return sum
}

func (f *file) decrypt(ccz []byte) error {
	if f.opts.Key == "" {
		return f.errorf(0, "key-needed", "the texture is protected (CCZp); give the game's key of 32 hex digits")
	}
	key, err := parseKey(f.opts.Key)
	if err != nil {
		return f.errorf(0, "bad-key", "%v", err)
	}
	newKeyStream(key).apply(ccz)
	if cczChecksum(ccz) != binary.BigEndian.Uint32(ccz[8:]) {
		return f.errorf(0, "wrong-key", "the key does not open this texture, or its first bytes are damaged")
	}
	return nil
}
