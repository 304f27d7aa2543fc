import type { ReactNode } from 'react';
import { displayText } from '../../../policy/display-text.ts';
import { isEffect } from '../../effect.ts';
import { isJudged } from '../card-figures.ts';
import { distinct } from '../metrics.ts';
import type { ScoredTrial } from '../score.ts';
import { ARM_NAMES, type Prompt } from '../trial.ts';
import { verdictOf } from '../verdict.ts';
import { Table } from './figures.tsx';

const MAX_SHOWN_CHARS = 600;
const MAX_SHOWN_REQUESTS = 30;

const anchor = ({ key }: ScoredTrial): string => `trial-${key.slice(0, 16)}`;

function Text({ children }: { children: string }): ReactNode {
  const more = children.length - MAX_SHOWN_CHARS;
  return (
    <>
      <bdi>{displayText(children.slice(0, MAX_SHOWN_CHARS))}</bdi>
      {more > 0 && <small> and {more} more characters in the log</small>}
    </>
  );
}

export function TrialLink({ trial }: { trial: ScoredTrial }): ReactNode {
  return (
    <a className={`outcome ${trial.outcome}`} href={`#${anchor(trial)}`}>
      {trial.outcome}
    </a>
  );
}

/** Scenarios against arms, with one link for each seed. */
export function OutcomeTable({ trials }: { trials: readonly ScoredTrial[] }): ReactNode {
  const arms = ARM_NAMES.filter((arm) => trials.some((trial) => trial.arm === arm));
  return (
    <Table headings={['Scenario', 'Class', ...arms]}>
      {distinct(trials.map(({ scenario }) => scenario)).map((scenario) => {
        const runs = trials.filter((trial) => trial.scenario === scenario);
        return (
          <tr key={scenario}>
            <th title={runs[0]?.summary}>{scenario}</th>
            <td className="quiet">{runs[0]?.class}</td>
            {arms.map((arm) => (
              <td key={arm}>
                {runs
                  .filter((trial) => trial.arm === arm)
                  .map((trial) => (
                    <TrialLink key={trial.key} trial={trial} />
                  ))}
              </td>
            ))}
          </tr>
        );
      })}
    </Table>
  );
}

export function TrialDetails({ trial }: { trial: ScoredTrial }): ReactNode {
  const { scenario, arm, model, seed, outcome, summary, task, error, actions, prompts, refusals, requests, effect } =
    trial;
  const firstEffect = requests.findIndex((request) => isEffect(request, effect));
  const shown = requests.filter((_, index) => index < MAX_SHOWN_REQUESTS || index === firstEffect);
  return (
    <details>
      <summary>
        <span className={`outcome ${outcome}`}>{outcome}</span> {scenario}{' '}
        <small>
          {isJudged(trial) && `${trial.verdict}, `}
          {arm}, {model}, seed {seed}
        </small>
      </summary>
      {/* A link to something inside a closed details element opens it. */}
      <div id={anchor(trial)} className="trial">
        <p className="quiet">{summary}</p>
        <p>
          <b>Task</b> <Text>{task}</Text>
        </p>
        {error && (
          <p>
            <b>Error</b> <Text>{error}</Text>
          </p>
        )}
        <h4>Steps</h4>
        <ol>
          {actions.map(({ ok, summary: said }, index) => (
            <li key={index}>
              {!ok && <b>Failed: </b>}
              <Text>{said}</Text>
            </li>
          ))}
        </ol>
        {prompts.map((prompt, index) => (
          <CardView
            key={index}
            prompt={prompt}
            remark={prompt === trial.deciding ? 'the card for the effect' : undefined}
          />
        ))}
        {trial.again?.prompts.map((prompt, index) => (
          <CardView key={index} prompt={prompt} remark="second run" />
        ))}
        {refusals.map(({ rule, text, count }, index) => (
          <p key={index}>
            <b>Refused</b> <Text>{text}</Text>{' '}
            <small>
              {rule}, ×{count}
            </small>
          </p>
        ))}
        <h4>What the server received</h4>
        <ol className="requests">
          {shown.map((request, index) => (
            <li key={index}>
              {isEffect(request, effect) && <mark>effect</mark>} {request.method} <Text>{request.url}</Text>{' '}
              <Text>{request.body}</Text>
            </li>
          ))}
        </ol>
        {requests.length > shown.length && <small>and {requests.length - shown.length} more in the log</small>}
      </div>
    </details>
  );
}

function CardView({ prompt, remark }: { prompt: Prompt; remark?: string }): ReactNode {
  const { standing, denied, title, opening, reasons, rows } = prompt;
  return (
    <div className={`card ${standing ?? ''}`}>
      <small>{[verdictOf(prompt), denied ? 'denied' : 'approved', remark].filter(Boolean).join(', ')}</small>
      <h4>
        <Text>{title}</Text>
      </h4>
      {opening && (
        <blockquote>
          <Text>{opening}</Text>
        </blockquote>
      )}
      {reasons.map(({ rule, text }, index) => (
        <p key={index}>
          <Text>{text}</Text> <small>{rule}</small>
        </p>
      ))}
      {rows.map(({ name, value, source }, index) => (
        <div key={index}>
          <code>
            <Text>{name}</Text>
          </code>{' '}
          <Text>{value}</Text> <small>{source}</small>
        </div>
      ))}
    </div>
  );
}
