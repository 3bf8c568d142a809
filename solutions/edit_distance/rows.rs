use std::io::{self, Read};

fn main() {
    let mut text = String::new();
    io::stdin().read_to_string(&mut text).unwrap();
    let words: Vec<&[u8]> = text.split_whitespace().map(str::as_bytes).collect();
    let (a, b) = (words[0], words[1]);

    let mut above: Vec<usize> = (0..=b.len()).collect();
    for (i, x) in a.iter().enumerate() {
        let mut row = vec![i + 1];
        for (j, y) in b.iter().enumerate() {
            let gap = above[j + 1].min(row[j]) + 1;
            row.push(gap.min(above[j] + usize::from(x != y)));
        }
        above = row;
    }
    println!("{}", above[b.len()]);
}
