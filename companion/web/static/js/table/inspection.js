import { toast } from "../parts/toast.js";
import { Inquiry } from "../ruling/inquiry.js";

/** One BANANAS at a table. Its ruling and photo are the table's, so that every phone shows the same. */
export class Inspection extends Inquiry {
  constructor(session, number) {
    super();
    this.session = session;
    this.number = number;
    this.options = { table: session.code, inspection: number };
  }

  get ruling() {
    return this.session.table.ruling;
  }

  /** The phone that took the photo has a sharper copy than the table keeps. */
  get picture() {
    return super.picture ?? (this.ruling?.reading ? this.session.table.photo : null);
  }

  get isOpen() {
    return this.session.table.inspection === this.number;
  }

  async accept({ attached }) {
    if (!attached) toast("That inspection was over before this grid arrived.");
    await this.session.refresh();
  }
}
