import type { ControlFacts, ControlField } from '../../policy/control.ts';
import { activatorOf } from './aim.ts';
import { attribute, boxOf, closest, collapse, isWithin, lineage, matches, queryAll } from './dom.ts';
import { fieldKind, fieldType, shownValue } from './fields.ts';
import * as forms from './forms.ts';
import { hrefOf } from './items.ts';
import { listenedTypes } from './listeners.ts';
import { nameOf } from './names.ts';
import type { Point, Use } from './protocol.ts';
import { roleOf } from './roles.ts';
import { queryNearby, readAround } from './view.ts';
import { isShown } from './visibility.ts';

const MAX_FIELDS = 100;
const MAX_SUBJECT_LENGTH = 200;
const MAX_NEARBY_LENGTH = 4000;
const SECTION = 'form, dialog, [role=dialog], [role=alertdialog], [role=form], section, article, main, body';
const ROW = 'tr, li, [role=row], [role=listitem]';
const TOOLBAR = 'nav, menu, [role=toolbar], [role=menu], [role=menubar], [role=navigation]';
const SELECTED_ROW = ':is(tr, [role=row], [role=listitem], [role=option]):is([aria-selected=true], .selected)';
/** Its heading names the site, not what a control acts on. */
const BANNER = '[role=banner], header:not(:is(main, article, section, aside, dialog, [role=dialog]) *)';
const HEADING = 'h1, h2, h3, h4, h5, h6, legend, [role=heading]';

function submissionFor(element: Element, use: Use): forms.Submission | null {
  if (use === 'enter') return forms.submissionByEnter(element);
  if (use === 'click' || use === 'space') return forms.submissionByClick(element);
  const form = use === 'upload' ? forms.formOf(element) : null;
  return form && { form, submitter: null };
}

function isScripted(element: Element, submission: forms.Submission | null): boolean {
  const listens = (target: EventTarget, type: string): boolean => listenedTypes(target).includes(type);
  if (listens(submission?.submitter ?? element, 'click')) return true;
  if (!submission) return false;
  const path = [...lineage(submission.form), document, window];
  return forms.hasCustomControls(submission.form) || path.some((target) => listens(target, 'submit'));
}

function filledFields(elements: Iterable<Element>): ControlField[] {
  const fields: ControlField[] = [];
  for (const element of elements) {
    if (fields.length >= MAX_FIELDS) break;
    if (fieldKind(element) === 'none' || matches(element, ':is([type=checkbox], [type=radio]):not(:checked)')) continue;
    const entries =
      fieldType(element) === 'editable'
        ? [
            {
              name: '',
              value: shownValue(element),
              label: nameOf(element),
              type: 'editable',
              visible: isShown(element),
            },
          ]
        : forms.entriesOf(element);
    fields.push(...entries.filter(({ value }) => value !== ''));
  }
  return fields.slice(0, MAX_FIELDS);
}

function briefText(element: Element | undefined): string {
  return element ? collapse(readAround(element, MAX_SUBJECT_LENGTH).text) : '';
}

function nearestHeading(element: Element, section: Element): Element | undefined {
  const { bottom } = boxOf(element);
  const above = queryNearby(HEADING).filter((heading) => boxOf(heading).top < bottom && !closest(heading, BANNER));
  return above.findLast((heading) => isWithin(heading, section) && isShown(heading)) ?? above.findLast(isShown);
}

function subjectOf(element: Element, section: Element, name: string): Pick<ControlFacts, 'subject' | 'inList'> {
  const row = closest(element, ROW);
  const rowText = row && !closest(row, TOOLBAR) ? briefText(row) : '';
  // A list item that holds only the control is part of a menu, and says nothing about what it acts on.
  if (rowText && (rowText !== name || row === element)) return { subject: rowText, inList: true };
  const selected = briefText(queryNearby(SELECTED_ROW).find(isShown));
  return { subject: selected || briefText(nearestHeading(element, section)), inList: selected !== '' };
}

function offsetIn(element: Element, point: Point): Point {
  const box = boxOf(element);
  return {
    x: Math.round(point.x - box.left - element.clientLeft),
    y: Math.round(point.y - box.top - element.clientTop),
  };
}

export interface Facts {
  readonly control: ControlFacts;
  /** Why the browser will not submit the control's form. */
  readonly invalid: string | null;
}

/** `hit` is the element that the input will reach: the named one, its label, or something inside it. */
export function factsOf(element: Element, use: Use, hit = element, point?: Point): Facts {
  const activator = use === 'click' ? (activatorOf(hit) ?? element) : element;
  const submission = submissionFor(activator, use);
  const invalid = submission && use !== 'upload' ? forms.validationProblem(submission) : null;
  const clickedAt = point && submission?.submitter ? offsetIn(submission.submitter, point) : undefined;
  const form = submission && !invalid ? forms.formFacts(submission, clickedAt) : null;
  const link = use === 'click' || use === 'enter' ? closest(activator, ':any-link') : null;

  const owner = forms.formOf(activator);
  const section = owner ?? closest(element, SECTION) ?? element;
  const nearby = readAround(section, MAX_NEARBY_LENGTH);
  const listed = owner ? forms.controlsOf(owner) : nearby.whole ? queryAll(section, 'input, select, textarea') : [];
  const isPage = element === section && matches(element, 'body, html') && fieldKind(element) === 'none';
  const name = isPage ? '' : nameOf(element);
  const control: ControlFacts = {
    frameUrl: location.href,
    origin,
    role: isPage ? 'document' : roleOf(element),
    name,
    type: fieldType(activator),
    autocomplete: attribute(element, 'autocomplete') ?? undefined,
    href: link ? hrefOf(link) : undefined,
    form: form ?? undefined,
    scripted: (submission !== null || link !== null) && isScripted(link ?? activator, submission),
    fields: filledFields(new Set([...nearby.fields, ...listed])),
    ...subjectOf(element, section, name),
    nearbyText: nearby.text,
  };
  return { control, invalid };
}
