import type { RecordMask } from './record-mask.ts';
import type { Notice, Receipt, Step, TaskRecord } from './task-record.ts';

/** Keeps a task's record. Every change gives a new record, so that history and the chrome can tell what is new. */
export class TaskLog {
  #record: TaskRecord;
  readonly #mask: RecordMask;
  readonly #onChange: (record: TaskRecord, durable: boolean) => void;

  /** `durable` changes must be stored before `onChange` returns. */
  constructor(record: TaskRecord, mask: RecordMask, onChange: (record: TaskRecord, durable: boolean) => void) {
    this.#record = record;
    this.#mask = mask;
    this.#onChange = onChange;
  }

  /** Nobody is given the record without its mask. */
  get record(): TaskRecord {
    return this.#mask.apply(this.#record);
  }

  update(change: Partial<TaskRecord>, durable = false): void {
    this.#record = { ...this.#record, ...change };
    this.#onChange(this.record, durable);
  }

  /** Returns the function that finishes the step. */
  step(step: Step): (ending: Pick<Step, 'summary' | 'state'>) => void {
    this.update({ steps: [...this.#record.steps, step] });
    return (ending) =>
      this.update({ steps: this.#record.steps.map((one) => (one === step ? { ...step, ...ending } : one)) });
  }

  receipt(receipt: Receipt): void {
    this.update({ receipts: upsert(this.#record.receipts, receipt) }, true);
  }

  notice(notice: Notice): void {
    this.update({ notices: upsert(this.#record.notices, notice) });
  }
}

function upsert<Item extends { readonly id: string }>(items: readonly Item[], item: Item): Item[] {
  return items.some(({ id }) => id === item.id)
    ? items.map((one) => (one.id === item.id ? item : one))
    : [...items, item];
}
