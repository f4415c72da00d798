records:
  - {id: whole, dataset: {url: "https://huggingface.co/datasets/lab/exams"}}
  - {id: part, dataset: {url: "https://huggingface.co/datasets/Lab/exams/viewer"}}
  - {id: old_name, dataset: {url: "https://huggingface.co/datasets/lab/alone"},
     disposition: {status: alias, canonical_id: part}}
  - {id: alone, dataset: {url: "https://huggingface.co/datasets/lab/alone"}}
  - {id: pronouns_is, harness: {lm_eval: icelandic_winogrande},
     dataset: {url: "https://huggingface.co/datasets/mideind/icelandic-winogrande"}}
  - {id: sciq, harness: {lm_eval: sciq}, dataset: {url: "https://huggingface.co/datasets/allenai/sciq"}}
  - {id: search, dataset: {url: "https://github.com/lab/evals"}}
  - {id: health, dataset: {url: "https://github.com/lab/evals"}}
  - {id: sums, dataset: {url: "https://github.com/lab/evals/tree/main/sums"}}
  - {id: more_sums, dataset: {url: "https://github.com/lab/evals/tree/v2/sums"}}
left_out: [old_name, alone, sciq, search, health]
asks:
  - answer: |
      location | kind | name
      github/lab/evals/sums | benchmark | more_sums
      github/lab/evals/sums | benchmark | sums
      huggingface/lab/exams | benchmark | part
      huggingface/lab/exams | benchmark | whole
      huggingface/mideind/icelandic-winogrande | benchmark | pronouns_is
      huggingface/mideind/icelandic-winogrande | lm_eval | icelandic_winogrande
  - parameters: {benchmark: old_name}
    answer: |
      location | kind | name
      huggingface/lab/exams | benchmark | part
      huggingface/lab/exams | benchmark | whole
  - parameters: {benchmark: search}
    answer: location | kind | name
