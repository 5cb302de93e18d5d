// Package pixel holds the arithmetic on pixels that several readers must do alike.
package pixel

// Unpremultiply copies RGBA bytes to dst, which may be src, with straight alpha.
func Unpremultiply(dst, src []byte) {
	copy(dst, src)
	for p := dst; len(p) >= 4; p = p[4:] {
		if a := uint32(p[3]); a != 255 && a != 0 {
			p[0] = uint8(min(255, (uint32(p[0])*255+a/2)/a))
			p[1] = uint8(min(255, (uint32(p[1])*255+a/2)/a))
			p[2] = uint8(min(255, (uint32(p[2])*255+a/2)/a))
		}
	}
}

// Paeth returns whichever neighbour is nearest to left + up - corner. Comparing
// against one threshold is equal to the three distances of the specification.
func Paeth(left, up, corner byte) byte {
	a, b, c := int(left), int(up), int(corner)
	threshold, low, high := 3*c-a-b, min(a, b), max(a, b)
	if high <= threshold {
		c = low
	}
	if threshold <= low {
		c = high
	}
	return byte(c)
}
