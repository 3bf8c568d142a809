title: Classic Algorithms
introduction: |
  Twelve problems on counting, dynamic programming and trees. Each can be solved in plain Python.
sections:
  - title: Getting started
    introduction: Read the input, print the answer, and meet the judge.
    problems: [a_plus_b, guess_number, tree_traversals]
  - title: Counting
    introduction: The Catalan numbers $C_n = \frac{1}{n+1} \binom{2n}{n}$ appear in four disguises.
    problems: [stack_sequences, ticket_queue, lattice_paths, bracket_sequences]
  - title: Dynamic programming
    introduction: First find the best value, then recover the choices that reach it.
    problems: [pass_probability, edit_distance, edit_script, matrix_chain, matrix_chain_order]
