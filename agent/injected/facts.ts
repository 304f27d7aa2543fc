import type { ControlFacts, ControlField } from '../../policy/control.ts';
import { activatorOf } from './aim.ts';
import { attribute, boxOf, closest, fromDocument, isWithin, lineage, matches, queryAll } from './dom.ts';
import { toggledBy } from './choices.ts';
import { fieldKind, fieldType, shownValue } from './fields.ts';
import * as forms from './forms.ts';
import { hrefOf } from './items.ts';
import { listenedTypes } from './listeners.ts';
import { nameOf } from './names.ts';
import type { Point, Use } from './protocol.ts';
import { roleOf } from './roles.ts';
import { SECTION, surroundingsOf } from './surroundings.ts';
import { readAround, type Reading } from './view.ts';
import { isShown } from './visibility.ts';

const MAX_FIELDS = 100;
const MAX_NEARBY_LENGTH = 4000;

function submissionFor(element: Element, use: Use): forms.Submission | null {
  if (use === 'enter') return forms.submissionByEnter(element);
  if (use === 'click' || use === 'space') return forms.submissionByClick(element);
  const form = use === 'upload' ? forms.formOf(element) : null;
  return form && { form, submitter: null };
}

function isScripted(element: Element, submission: forms.Submission | null): boolean {
  const isHeard = (target: Element, type: string): boolean =>
    [...lineage(target), document, window].some((listener) => listenedTypes(listener).includes(type));
  if (isHeard(submission?.submitter ?? element, 'click')) return true;
  return submission !== null && (forms.hasCustomControls(submission.form) || isHeard(submission.form, 'submit'));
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

/** The section's fields, and the page's text, in which the section has first claim to the room. */
function readInPage(section: Element): Omit<Reading, 'covers'> {
  const page = readAround(fromDocument('body') ?? fromDocument('documentElement'), MAX_NEARBY_LENGTH);
  if (page.covers(section)) return { ...page, fields: page.fields.filter((field) => isWithin(field, section)) };
  const nearby = readAround(section, MAX_NEARBY_LENGTH);
  if (page.text.includes(nearby.text)) return { ...nearby, text: page.text };
  const own = new Set(nearby.text.split('\n'));
  const rest = page.text.split('\n').filter((line) => !own.has(line));
  return { ...nearby, text: [nearby.text, ...rest].join('\n').slice(0, MAX_NEARBY_LENGTH) };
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
  const isTyping = use === 'other' && fieldKind(element) === 'text';
  const nearby = isTyping || matches(section, 'body') ? readAround(section, MAX_NEARBY_LENGTH) : readInPage(section);
  const listed = owner ? forms.controlsOf(owner) : nearby.whole ? queryAll(section, 'input, select, textarea') : [];
  const isPage = element === section && matches(element, 'body, html') && fieldKind(element) === 'none';
  // A click on a label, or on a part of an option, is a click on the control that it changes.
  const operated = (use === 'click' ? toggledBy(activator) : null) ?? element;
  const control: ControlFacts = {
    frameUrl: location.href,
    origin,
    role: isPage ? 'document' : roleOf(operated),
    name: isPage ? '' : nameOf(operated),
    type: fieldType(activator),
    autocomplete: attribute(element, 'autocomplete') ?? undefined,
    href: link ? hrefOf(link) : undefined,
    form: form ?? undefined,
    scripted: (submission !== null || link !== null) && isScripted(link ?? activator, submission),
    fields: filledFields(new Set([...nearby.fields, ...listed])),
    ...surroundingsOf(operated),
    nearbyText: nearby.text,
    charset: forms.charsetOf(owner),
  };
  return { control, invalid };
}
