// The parts that reasons of any technique are made of.

import type { Plan, Table, Term } from "../api/insight";
import { Bar } from "../ui/controls";
import { figure } from "../ui/format";
import { TickLink } from "../ui/links";
import { StandingIcon } from "./standing";

export function LastChange({ change }: { change: Term["change"] }) {
  if (!change || change.by === "nobody") return null;
  return (
    <span class="quiet">
      written by {change.text} at <TickLink tick={change.tick} />
    </span>
  );
}

export function Terms({ terms }: { terms: Term[] | undefined }) {
  if (!terms?.length) return null;
  return (
    <ul class="terms">
      {terms.map(({ text, value, change }) => (
        <li key={text}>
          <code>
            {text} = <b>{value}</b>
          </code>{" "}
          <LastChange change={change} />
          {change?.because.map((reason) => (
            <div class="because" key={reason.text}>
              {reason.text}
              <Terms terms={reason.terms} />
            </div>
          ))}
        </li>
      ))}
    </ul>
  );
}

export function DetailTable({ table, open = true }: { table: Table; open?: boolean }) {
  const { title, columns, rows, left_out: leftOut } = table;
  return (
    <details class="detail" open={open}>
      <summary>
        {title} <span class="count">{figure(rows.length + leftOut)}</span>
      </summary>
      {columns.length === 0 ? (
        <div class="atoms">
          {rows.map((row, at) => (
            <code key={at}>{row[0]}</code>
          ))}
        </div>
      ) : (
        <table class="code">
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, at) => (
              <tr key={at}>
                {row.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {leftOut > 0 && <p class="quiet">and {figure(leftOut)} more</p>}
    </details>
  );
}

export function PlanSteps({ plan: { steps, next, state } }: { plan: Plan }) {
  if (steps.length === 0) return null;
  const standing = (at: number) =>
    at < next ? "succeeded" : at === next && state === "running" ? "running" : "unseen";
  return (
    <div class="plan">
      <Bar share={next / steps.length} />
      <ol aria-label="Plan">
        {steps.map(({ text }, at) => (
          <li key={at} class={standing(at)}>
            <span class="count">{at + 1}</span>
            <StandingIcon is={standing(at)} />
            <code>{text}</code>
          </li>
        ))}
      </ol>
    </div>
  );
}
