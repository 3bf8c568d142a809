// needs: posix
// says: CPU time
package main

func main() {
	for {
	}
}
