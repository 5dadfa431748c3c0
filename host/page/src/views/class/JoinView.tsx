import { useSignal } from "@preact/signals";
import { LogIn } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { sentence } from "../../format";
import { route } from "../../route";
import { join, seat } from "./seat";

/** All that a device sees until it is in the class. The QR code's link fills the form in. */
export function JoinView() {
  const code = useSignal("");
  const refusal = useSignal("");
  const submit = () => {
    refusal.value = "";
    join(code.value).catch((error) => (refusal.value = error.message));
  };
  useEffect(() => {
    code.value = route.value.query.get("code") ?? code.value;
    if (route.value.query.has("code")) submit();
  }, [route.value]);

  const closed = seat.value === "closed";
  return (
    <form
      class="card"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <h2>{closed ? "The class is closed" : "Join the class"}</h2>
      <label>
        {closed
          ? "When your teacher opens it again, type its new code."
          : "Type the code on your teacher's screen."}
        <input
          type="text"
          class="code"
          aria-label="Code"
          autocapitalize="characters"
          autocomplete="off"
          spellcheck={false}
          required
          value={code}
          onInput={(event) => (code.value = event.currentTarget.value)}
        />
      </label>
      {refusal.value && (
        <p class="callout bad" role="alert">
          {sentence(refusal.value)}
        </p>
      )}
      <button type="submit" class="button primary">
        <LogIn />
        Join
      </button>
    </form>
  );
}
