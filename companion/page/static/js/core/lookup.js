import { redraw } from "./dom.js";

const RETRY_MS = 2000;

/** The latest answer to a question that may be asked again. A slow, earlier answer is dropped. */
export class Lookup {
  data = null;
  error = null;
  #asked = 0;
  #subject;
  #isDue = false;

  constructor(question) {
    this.question = question;
  }

  async ask() {
    const turn = ++this.#asked;
    let data = this.data;
    let error = null;
    try {
      data = await this.question();
    } catch (failure) {
      error = failure.message;
      if (failure.unanswered) this.askSoon(turn);
    }
    if (turn === this.#asked) Object.assign(this, { data, error });
    redraw();
  }

  askSoon(turn = this.#asked) {
    setTimeout(() => this.#retry(turn), RETRY_MS);
  }

  // Only a view that still shows the answer asks again.
  #retry(turn) {
    this.#isDue = turn === this.#asked;
    redraw();
  }

  /** For views: asks whenever `subject`, any JSON value, has changed. */
  about(subject = null) {
    const text = JSON.stringify(subject);
    if (text !== this.#subject || this.#isDue) {
      this.#isDue = false;
      this.#subject = text;
      this.ask();
    }
    return this;
  }
}
