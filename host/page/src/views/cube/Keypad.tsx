import { FACE_KEYS, modifiers, press, SLICE_KEYS, spell, toggle, widen } from "./keys";

/** The keyboard's turns for a finger, which also teaches the keys. */
export function Keypad({ size }: { size: number }) {
  const { reverse, double, layers } = modifiers.value;
  const key = (letter: string, disabled = false) => (
    <button type="button" key={letter} disabled={disabled} onClick={(event) => press(letter, event.shiftKey)}>
      {spell(letter)}
    </button>
  );
  return (
    <fieldset class="keypad" aria-label="Turn the cube">
      {FACE_KEYS.map((letter) => key(letter))}
      {SLICE_KEYS.map((letter) => key(letter, size % 2 === 0))}
      {[..."xyz"].map((letter) => key(letter))}
      <button type="button" class="modifier" aria-pressed={reverse} onClick={() => toggle("reverse")}>
        Reverse <kbd>Shift</kbd>
      </button>
      <button type="button" class="modifier" aria-pressed={double} onClick={() => toggle("double")}>
        Double <kbd>2</kbd>
      </button>
      <button type="button" class="modifier" aria-pressed={layers > 1} disabled={size < 3} onClick={widen}>
        Wide <kbd>W</kbd>
      </button>
    </fieldset>
  );
}
