package main

import "fmt"

func main() {
	var a, b string
	fmt.Scan(&a, &b)

	above := make([]int, len(b)+1)
	for j := range above {
		above[j] = j
	}
	for i := range a {
		row := []int{i + 1}
		for j := range b {
			best := above[j]
			if a[i] != b[j] {
				best++
			}
			if above[j+1]+1 < best {
				best = above[j+1] + 1
			}
			if row[j]+1 < best {
				best = row[j] + 1
			}
			row = append(row, best)
		}
		above = row
	}
	fmt.Println(above[len(b)])
}
