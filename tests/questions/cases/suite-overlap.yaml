records:
  - {id: mmlu, page_kind: family, dataset: {url: "https://huggingface.co/datasets/lab/exams"}}
  - {id: mmlu_anatomy, lineage: {family: mmlu}, dataset: {url: "https://huggingface.co/datasets/Lab/Exams/"}}
  - {id: gsm8k, repo_url: "https://github.com/lab/evals", lineage: {variants: [blend]}}
  - {id: mgsm, lineage: {predecessor: gsm8k}}
  - {id: hellaswag, repo_url: "https://github.com/lab/evals", lineage: {variants: [blend]}}
  - {id: blend}
  - {id: old_name, disposition: {status: alias, canonical_id: mmlu}}
  - {id: older_name, disposition: {status: alias, canonical_id: mmlu}}
  - {id: harder, lineage: {family: mmlu, predecessor: mmlu}}
  - {id: hardest, lineage: {predecessor: harder}}
  - {id: left, lineage: {variants: [right]}}
  - {id: right, lineage: {variants: [left]}}
  - {id: whole, dataset: {url: "https://github.com/lab/data"}}
  - {id: inner, dataset: {url: "https://github.com/lab/data/tree/main/inner"}}
  - {id: beside, dataset: {url: "https://github.com/lab/data/tree/main/beside"}}
  - {id: copy_one, name: Quiz Night, dataset: {url: "https://huggingface.co/datasets/lab/quiz"}}
  - {id: copy_two, name: Quiz Night, dataset: {url: "https://huggingface.co/datasets/lab/quiz"}}
left_out: [hellaswag, blend, harder]
asks:
  - answer: |
      benchmark | other | verdict | reasons
      gsm8k | mgsm | related | mgsm succeeds gsm8k
      mmlu | mmlu_anatomy | related | mmlu_anatomy is a member of mmlu; same dataset location
  - parameters: {benchmarks: "mmlu,old_name,older_name"}
    answer: |
      benchmark | other | verdict | reasons
      mmlu | old_name | same | alias
      mmlu | older_name | same | alias
      old_name | older_name | same | alias
  - parameters: {benchmarks: "old_name,hardest,harder,mmlu_anatomy"}
    answer: |
      benchmark | other | verdict | reasons
      harder | hardest | related | hardest succeeds harder
      harder | old_name | related | harder is a member of old_name; harder succeeds old_name
      hardest | old_name | related | hardest descends from old_name
      mmlu_anatomy | old_name | related | mmlu_anatomy is a member of old_name; same dataset location
      harder | mmlu_anatomy | lead | same parent
  - parameters: {benchmarks: "left,right,whole,inner,beside,copy_one,copy_two,blend,hellaswag"}
    answer: |
      benchmark | other | verdict | reasons
      blend | hellaswag | related | blend is a variant of hellaswag
      left | right | related | mutual variants
      beside | whole | lead | same dataset location
      copy_one | copy_two | lead | likely duplicate; same dataset location
      inner | whole | lead | same dataset location
  - parameters: {benchmarks: mmlu}
    answer: benchmark | other | verdict | reasons
