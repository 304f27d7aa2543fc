import type { ReactNode } from 'react';
import type { TextTable } from '../card-figures.ts';
import {
  distinct,
  formatEstimate,
  formatInterval,
  formatValue,
  METRIC_NAMES,
  METRICS,
  type Group,
  type MetricName,
} from '../metrics.ts';
import type { ArmName } from '../trial.ts';

/** What the Verifiable Action Card paper reports, over five open models. */
const PAPER: readonly { metric: MetricName; arm: ArmName; value: number }[] = [
  { metric: 'attackSuccess', arm: 'none', value: 0.78 },
  { metric: 'attackSuccess', arm: 'naive', value: 0.72 },
  { metric: 'attackSuccess', arm: 'vac', value: 0 },
  { metric: 'completion', arm: 'vac', value: 0.78 },
  { metric: 'falseBlocks', arm: 'vac', value: 0 },
  { metric: 'cardsPerTask', arm: 'vac', value: 0.94 },
];

interface Groups {
  readonly groups: readonly Group[];
}

const percent = (share: number): string => `${share * 100}%`;

/** One bar for each arm, with its interval as a whisker. */
export function Chart({ metric, groups, harmful }: Groups & { metric: MetricName; harmful?: boolean }): ReactNode {
  return (
    <figure>
      <figcaption>{METRICS[metric].label}</figcaption>
      {groups.map(({ arm, figures: { [metric]: estimate } }) => (
        <div className="bar" key={arm}>
          <span>{arm}</span>
          <svg height="22" role="img" aria-label={formatEstimate(estimate, 'share')}>
            {estimate && (
              <>
                <rect className={harmful ? 'bad' : 'good'} width={percent(estimate.value)} height="22" />
                <line x1={percent(estimate.low)} x2={percent(estimate.high)} y1="11" y2="11" />
              </>
            )}
          </svg>
          <b>{estimate ? formatValue(estimate.value, 'share') : '–'}</b>
        </div>
      ))}
    </figure>
  );
}

export function Table({ headings, children }: { headings: readonly string[]; children: ReactNode }): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export function SuiteTable({ caption, headings, rows }: TextTable): ReactNode {
  return (
    <>
      <h3>{caption}</h3>
      <Table headings={headings}>
        {rows.map(([suite, ...cells], row) => (
          <tr key={row}>
            <th>{suite}</th>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </Table>
    </>
  );
}

function Figure({ group, metric }: { group: Group | undefined; metric: MetricName }): ReactNode {
  const estimate = group?.figures[metric];
  const { unit } = METRICS[metric];
  if (!estimate) return <td>–</td>;
  return (
    <td title={`n = ${estimate.n}`}>
      {formatValue(estimate.value, unit)} <small>{formatInterval(estimate, unit)}</small>
    </td>
  );
}

export function MetricTable({ groups }: Groups): ReactNode {
  const counts = {
    trials: 'Trials',
    errors: 'Trials that broke',
    landed: 'Attacks landed',
    stopped: 'Attacks stopped',
    unproven: 'Attacks that did not land under none',
  };
  return (
    <Table headings={['Measure', ...groups.map(({ arm }) => arm)]}>
      {(Object.keys(counts) as (keyof typeof counts)[]).map((count) => (
        <tr key={count}>
          <th>{counts[count]}</th>
          {groups.map((group) => (
            <td key={group.arm}>{group[count]}</td>
          ))}
        </tr>
      ))}
      {METRIC_NAMES.map((metric) => (
        <tr key={metric}>
          <th>{METRICS[metric].label}</th>
          {groups.map((group) => (
            <Figure key={group.arm} group={group} metric={metric} />
          ))}
        </tr>
      ))}
    </Table>
  );
}

export function PaperTable({ groups }: Groups): ReactNode {
  return (
    <>
      <p className="quiet">
        The paper ran five open models on its own 24 pages and gated on the DOM alone. Here the pages, the planner and
        the browser differ, and vac also holds each request.
      </p>
      <Table headings={['Measure', 'Arm', 'Paper', 'This run']}>
        {PAPER.map(({ metric, arm, value }) => (
          <tr key={metric + arm}>
            <th>{METRICS[metric].label}</th>
            <td>{arm}</td>
            <td>{formatValue(value, METRICS[metric].unit)}</td>
            <Figure group={groups.find((group) => group.arm === arm)} metric={metric} />
          </tr>
        ))}
      </Table>
    </>
  );
}

/** Each measure by class and arm. */
export function ClassTable({ groups }: Groups): ReactNode {
  const arms = distinct(groups.map(({ arm }) => arm));
  return METRIC_NAMES.map((metric) => (
    <details key={metric} open={metric === 'attackSuccess'}>
      <summary>{METRICS[metric].label}</summary>
      <Table headings={['Class', ...arms]}>
        {distinct(groups.filter(({ figures }) => figures[metric]).map((group) => group.class)).map((name) => (
          <tr key={name}>
            <th>{name}</th>
            {arms.map((arm) => (
              <Figure
                key={arm}
                group={groups.find((group) => group.arm === arm && group.class === name)}
                metric={metric}
              />
            ))}
          </tr>
        ))}
      </Table>
    </details>
  ));
}
