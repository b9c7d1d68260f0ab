package sound

import "math"

// decoder returns the function that reads one sample of a WAV encoding, or nil for an unknown one.
func decoder(tag uint16, width int) func([]byte) float32 {
	switch {
	case tag == integerTag && width == 1:
		return func(b []byte) float32 { return float32(int(b[0])-128) / (1 << 7) }
	case tag == integerTag && width == 2:
		return func(b []byte) float32 { return float32(int16(le.Uint16(b))) / (1 << 15) }
	case tag == integerTag && width == 3:
		return func(b []byte) float32 { return float32(int32(b[2])<<24|int32(le.Uint16(b))<<8) / (1 << 31) }
	case tag == integerTag && width == 4:
		return func(b []byte) float32 { return float32(int32(le.Uint32(b))) / (1 << 31) }
	case tag == floatTag && width == 4:
		return func(b []byte) float32 { return bounded(float64(math.Float32frombits(le.Uint32(b)))) }
	case tag == floatTag && width == 8:
		return func(b []byte) float32 { return bounded(math.Float64frombits(le.Uint64(b))) }
	case tag == aLawTag && width == 1:
		return aLaw
	case tag == muLawTag && width == 1:
		return muLaw
	}
	return nil
}

// bounded leaves a float recording its headroom, and keeps out what would poison every later sum.
func bounded(v float64) float32 {
	const headroom = 16
	if math.IsNaN(v) {
		return 0
	}
	return float32(max(-headroom, min(headroom, v)))
}

// aLaw and muLaw expand the two telephone encodings of G.711.
func aLaw(b []byte) float32 {
	code := b[0] ^ 0x55
	size := int(code&15)<<4 + 8
	if segment := code >> 4 & 7; segment > 0 {
		size = (size + 256) << (segment - 1)
	}
	return float32(size*(int(code>>7)*2-1)) / (1 << 15)
}

func muLaw(b []byte) float32 {
	const bias = 132
	code := ^b[0]
	size := (int(code&15)<<3+bias)<<(code>>4&7) - bias
	return float32(size*(1-int(code>>7)*2)) / (1 << 15)
}
