package panel

import (
	"net"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"wireface/data"
)

const portFile = "panel-port"

// A host that was killed can give up the room's lock a moment before its port.
const (
	portTries = 20
	portPause = 5 * time.Millisecond
)

// listen opens the room's last port or, if that is taken, another, which it remembers.
func listen(dir string) (net.Listener, error) {
	path := filepath.Join(dir, portFile)
	text, _ := os.ReadFile(path) // a new room has none
	if last, err := strconv.ParseUint(string(text), 10, 16); err == nil && last != 0 {
		for range portTries {
			if listener, err := listenOn(int(last)); err == nil {
				return listener, nil
			}
			time.Sleep(portPause)
		}
	}
	listener, err := listenOn(0)
	if err != nil {
		return nil, err
	}
	if err := data.WriteFile(path, []byte(strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))); err != nil {
		listener.Close()
		return nil, err
	}
	return listener, nil
}

func listenOn(port int) (net.Listener, error) {
	return net.Listen("tcp4", "127.0.0.1:"+strconv.Itoa(port))
}
