console.log(2 * Number(require("fs").readFileSync("/dev/stdin", "utf8")));
