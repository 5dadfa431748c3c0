// The small controls that all views share.

import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

const DOUBLE_PRESS = { ms: 500, pixels: 30 };
let lastPress: MouseEvent | undefined;

const isRepeat = ({ timeStamp, x, y }: MouseEvent) =>
  lastPress !== undefined &&
  timeStamp - lastPress.timeStamp < DOUBLE_PRESS.ms &&
  Math.hypot(x - lastPress.x, y - lastPress.y) < DOUBLE_PRESS.pixels;

/** Two presses with a click elsewhere between them are no double click, however quick. */
function forgetUnlessRepeat(event: MouseEvent): void {
  if (!isRepeat(event)) lastPress = undefined;
}
addEventListener("click", forgetUnlessRepeat, true);

/**
 * For a button that gives way to another, which the second half of a double click would hit.
 * The event's own count of clicks would miss a key that is pressed twice, and taps that a browser does not count.
 */
export const singlePress = (action: () => void) => (event: MouseEvent) => {
  if (isRepeat(event)) return;
  lastPress = event;
  action();
};

interface ButtonProps {
  icon?: LucideIcon;
  /** `primary` marks the one obvious next step. */
  kind?: "primary" | "danger" | "plain" | "ghost";
  /** Names a button that shows only its icon. */
  label?: string;
  pressed?: boolean;
  disabled?: boolean;
  /** Takes a double click for one press. */
  once?: boolean;
  onClick: () => void;
  children?: ComponentChildren;
}

export function Button(props: ButtonProps) {
  const { icon: Icon, kind = "plain", label, pressed, once, onClick, children, ...rest } = props;
  return (
    <button
      type="button"
      class={`button ${kind}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      onClick={once ? singlePress(onClick) : () => onClick()}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function Toggle(props: { state: Signal<boolean>; icon: LucideIcon; children: ComponentChildren }) {
  const { state, ...rest } = props;
  return <Button kind="ghost" pressed={state.value} onClick={() => (state.value = !state.value)} {...rest} />;
}

export interface Option<Value> {
  value: Value;
  text: ComponentChildren;
  label?: string;
  disabled?: boolean;
}

interface ChoiceProps<Value> {
  label: string;
  options: Option<Value>[];
  value: Value | undefined;
  disabled?: boolean;
  onChange: (value: Value) => void;
}

/** A row of buttons of which one is chosen. */
export function Choice<Value>({ label, options, value, disabled, onChange }: ChoiceProps<Value>) {
  return (
    <fieldset class="choice" disabled={disabled}>
      <legend>{label}</legend>
      <div>
        {options.map((option) => (
          <button
            type="button"
            key={String(option.value)}
            aria-label={option.label}
            aria-pressed={option.value === value}
            disabled={option.disabled}
            onClick={() => onChange(option.value)}
          >
            {option.text}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

export function Figure({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="figure">
      <output aria-label={label} aria-live="off">
        {children}
      </output>
      <span aria-hidden="true">{label}</span>
    </div>
  );
}
