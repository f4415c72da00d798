/** Why a question has no answer. `offset` is a place in the query's text, and `field` a parameter's name. */
export class Problem extends Error {
  constructor(message, { offset, field } = {}) {
    super(message);
    Object.assign(this, { offset, field });
  }
}
