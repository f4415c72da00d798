page: {id: old_quiz, name: Old Quiz, category: knowledge}
disposition: {status: alias, canonical_id: quiz}
