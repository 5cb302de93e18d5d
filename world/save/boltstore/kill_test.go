//go:build !wasm

package boltstore_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/boltstore"
	"github.com/copra-kit/copra/world/save/internal/storetest"
)

const writerVariable = "COPRA_TEST_WRITER"

func TestMain(m *testing.M) {
	if path := os.Getenv(writerVariable); path != "" {
		fmt.Println("started")
		fmt.Println(writeForEver(path))
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// recordsOf returns all that a save holds after n commits. Each commit adds, changes and deletes records.
func recordsOf(n int) map[string]string {
	records := map[string]string{}
	if n > 0 {
		records["count"] = strconv.Itoa(n)
		for i := range 12 {
			records[fmt.Sprint("chunk/", n+i)] = strings.Repeat(strconv.Itoa(n), 1+(n*31+i*577)%2000)
		}
	}
	return records
}

func commitsIn(store save.Store) int {
	count, _ := store.Get("count")
	n, _ := strconv.Atoi(string(count))
	return n
}

// writeForEver prints the number of each finished commit. It reopens now and
// then, so that kills also land in Open, Close and the backup.
func writeForEver(path string) error {
	for {
		store, err := boltstore.Open(path, nil)
		if err != nil {
			return err
		}
		for range 5 {
			n := commitsIn(store)
			var batch save.Batch
			batch.Delete(fmt.Sprint("chunk/", n))
			for key, value := range recordsOf(n + 1) {
				batch.Put(key, []byte(value))
			}
			if err := store.Commit(&batch); err != nil {
				return err
			}
			fmt.Println(n + 1)
		}
		if err := store.Close(); err != nil {
			return err
		}
	}
}

func startWriter(t *testing.T, path string) (*exec.Cmd, *bufio.Reader) {
	writer := exec.Command(os.Args[0])
	writer.Env = append(os.Environ(), writerVariable+"="+path)
	pipe, err := writer.StdoutPipe()
	storetest.Must(t, errors.Join(err, writer.Start()))
	lines := bufio.NewReader(pipe)
	_, err = lines.ReadString('\n')
	storetest.Must(t, err)
	return writer, lines
}

func TestKilledWriter(t *testing.T) {
	random, path, finished, total := rand.New(rand.NewPCG(5, 6)), "", 0, 0
	for kill := range 200 {
		if kill%20 == 0 { // some kills must land while a save is being created
			path, total, finished = filepath.Join(t.TempDir(), "a.save"), total+finished, 0
		}
		writer, lines := startWriter(t, path)
		var said []byte
		if kill%2 == 1 { // however slow the disk, half of them follow a commit
			said, _ = lines.ReadBytes('\n')
		}
		time.Sleep(time.Duration(random.IntN(10_000)) * time.Microsecond)
		_ = writer.Process.Kill()
		rest, _ := io.ReadAll(lines)
		_ = writer.Wait()
		said = append(said, rest...)
		for word := range strings.FieldsSeq(string(said)) {
			var err error
			if finished, err = strconv.Atoi(word); err != nil {
				t.Fatalf("the writer said %s", said)
			}
		}
		store := storetest.Open(t, opener(path, &boltstore.Options{NoBackup: true}))
		n := commitsIn(store)
		if n != finished && n != finished+1 {
			t.Fatalf("kill %d: %d commits had finished, and the save has %d", kill, finished, n)
		}
		storetest.Holds(t, store, "", recordsOf(n))
		storetest.Must(t, store.Close())
		finished = n
		if _, err := os.Stat(path + ".bak"); err == nil {
			backup := storetest.Open(t, opener(path+".bak", &boltstore.Options{ReadOnly: true}))
			storetest.Holds(t, backup, "", recordsOf(commitsIn(backup)))
			storetest.Must(t, backup.Close())
		}
	}
	t.Logf("200 kills among %d commits", total+finished)
}

func TestSecondProcessIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.save")
	storetest.Open(t, opener(path, nil))
	writer, lines := startWriter(t, path)
	said, _ := lines.ReadString('\n')
	_ = writer.Process.Kill()
	_ = writer.Wait()
	if !strings.Contains(said, "[save-locked]") {
		t.Errorf("the second process said %q", said)
	}
}
