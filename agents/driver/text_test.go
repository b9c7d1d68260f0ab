package driver

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBrief(t *testing.T) {
	assert.Equal(t, "a b c", Brief("\x1b[1ma\x1b[0m\r\n\u202eb\xff\tc\x07"))
	assert.Equal(t, strings.Repeat("é", briefLength)+"…", Brief(strings.Repeat("é", briefLength+1)))
	assert.Equal(t, "ls…", Brief("ls"+strings.Repeat(" ", 1<<16)+"; rm x"), "padding hides no cut")
}
