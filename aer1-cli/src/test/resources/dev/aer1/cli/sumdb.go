// Checks a tiled export with Go's own sumdb packages, and prints the size of its tree.
//
//	go run sumdb.go VKEY FOLDER [OLD.checkpoint | JOB.tlog-proof | WITNESS.request]...
package main

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

// Go's tile paths have a height, which tlog-tiles drops.
type folder string

func (f folder) Height() int                     { return 8 }
func (f folder) SaveTiles([]tlog.Tile, [][]byte) {}
func (f folder) read(tile tlog.Tile) []byte {
	name := strings.NewReplacer("tile/8/data", "tile/entries", "tile/8", "tile").Replace(tile.Path())
	return must(os.ReadFile(filepath.Join(string(f), name)))
}
func (f folder) ReadTiles(tiles []tlog.Tile) (data [][]byte, err error) {
	for _, tile := range tiles {
		data = append(data, f.read(tile))
	}
	return data, nil
}

func main() {
	key := must(note.NewVerifier(os.Args[1]))
	export := folder(os.Args[2])
	tree := open(string(must(os.ReadFile(filepath.Join(os.Args[2], "checkpoint")))), key)
	tiles := tlog.TileHashReader(tree, export)
	checkEntries(export, tree, tiles)

	for _, file := range os.Args[3:] {
		text := string(must(os.ReadFile(file)))
		head, checkpoint, _ := strings.Cut(text, "\n\n")
		lines := strings.Split(head, "\n")
		switch filepath.Ext(file) {
		case ".checkpoint":
			old := open(text, key)
			check(tlog.CheckTree(must(tlog.ProveTree(tree.N, old.N, tiles)), tree.N, tree.Hash, old.N, old.Hash))
		case ".tlog-proof":
			at := open(checkpoint, key)
			entry := must(base64.StdEncoding.DecodeString(strings.TrimPrefix(lines[1], "extra ")))
			check(tlog.CheckRecord(hashes(lines[3:]), at.N, at.Hash, number(lines[2], "index "), tlog.RecordHash(entry)))
		case ".request":
			at, old := open(checkpoint, key), number(lines[0], "old ")
			check(tlog.CheckTree(hashes(lines[1:]), at.N, at.Hash, old, must(tlog.TreeHash(old, tiles))))
		default:
			log.Fatalf("%s is of no known kind", file)
		}
	}
	fmt.Println(tree.N)
}

// Reading a hash through the tile reader proves it against the checkpoint's root.
func checkEntries(export folder, tree tlog.Tree, tiles tlog.HashReader) {
	for first := int64(0); first < tree.N; first += 256 {
		var indexes []int64
		for i := first; i < first+256 && i < tree.N; i++ {
			indexes = append(indexes, tlog.StoredHashIndex(0, i))
		}
		bundle := bytes.NewBuffer(export.read(tlog.Tile{H: 8, L: -1, N: first / 256, W: len(indexes)}))
		for i, hash := range must(tiles.ReadHashes(indexes)) {
			if tlog.RecordHash(bundle.Next(int(binary.BigEndian.Uint16(bundle.Next(2))))) != hash {
				log.Fatalf("entry %d does not have its hash", first+int64(i))
			}
		}
		if bundle.Len() > 0 {
			log.Fatalf("the bundle from entry %d is too long", first)
		}
	}
}

func open(checkpoint string, key note.Verifier) tlog.Tree {
	lines := strings.Split(must(note.Open([]byte(checkpoint), note.VerifierList(key))).Text, "\n")
	return tlog.Tree{N: number(lines[1], ""), Hash: must(tlog.ParseHash(lines[2]))}
}

func hashes(lines []string) (proof []tlog.Hash) {
	for _, line := range lines {
		proof = append(proof, must(tlog.ParseHash(line)))
	}
	return proof
}

func number(line, prefix string) int64 {
	return must(strconv.ParseInt(strings.TrimPrefix(line, prefix), 10, 64))
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
