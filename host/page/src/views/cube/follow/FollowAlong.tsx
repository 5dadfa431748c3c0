import { computed, useSignal } from "@preact/signals";
import { Hand } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { notation } from "../../../cube/animation";
import { attempt, post } from "../../../server";
import { remembered } from "../../../settings";
import { Button } from "../../../ui/controls";
import { player, scheme, solves } from "../session";
import { Cards } from "./Cards";
import type { Guide } from "./guide";
import { Sheet } from "./Sheet";

/** Which solution is being followed, and how far. It outlives a reload, since a cube in the hand does. */
const following = remembered("following", { solution: "", card: 0 });
const solution = computed(() => `${player.animation.value.start} ${notation(player.animation.value.turns)}`);
const stop = () => (following.value = { solution: "", card: 0 });

/** Offered for any moves that end in a solved cube, wherever they came from. */
export function FollowButton() {
  if (!solves.value) return null;
  const start = () => {
    player.jump(0);
    following.value = { solution: solution.value, card: 0 };
  };
  return (
    <Button icon={Hand} onClick={start}>
      Follow along
    </Button>
  );
}

export function FollowAlong() {
  const guide = useSignal<Guide>();
  const wanted = following.value.solution === solution.value ? solution.value : undefined;

  useEffect(() => {
    if (!wanted) return;
    const [animation, colours, left] = [player.animation.peek(), scheme.peek(), new AbortController()];
    const request = { facelets: animation.start, moves: notation(animation.turns), scheme: colours };
    void attempt(async () => {
      const steps = await post("steps", request, left.signal).catch((error) => {
        if (!left.signal.aborted) stop();
        throw error;
      });
      guide.value = { animation, scheme: colours, steps };
    });
    return () => {
      left.abort();
      guide.value = undefined;
    };
  }, [wanted]);

  if (!wanted || !guide.value) return null;
  return (
    <>
      <Cards
        guide={guide.value}
        shown={following.value.card}
        onShow={(card) => (following.value = { solution: wanted, card })}
        onLeave={(at) => {
          player.jump(at);
          stop();
        }}
      />
      <Sheet guide={guide.value} />
    </>
  );
}
