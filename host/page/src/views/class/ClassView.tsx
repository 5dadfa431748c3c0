import { signal } from "@preact/signals";
import { DoorClosed, DoorOpen } from "lucide-preact";
import type { Invitation } from "../../api";
import { Button } from "../../ui/controls";
import { Heading } from "../../ui/Heading";
import { Queue } from "./Queue";
import { classState, tell } from "./state";

/** The address on show, where the computer is on several networks. */
const chosen = signal<string>();

/** For the projector: how to join, and what pupils have sent. */
export function ClassView() {
  if (!classState.value) return null;
  const { code, invitations, devices, maxDevices } = classState.value;
  const invitation = invitations.find(({ address }) => address === chosen.value) ?? invitations[0];
  const invite = devices < maxDevices ? "Join the class" : "The class is full";
  return (
    <>
      <section class="stage" aria-label="How to join">
        <Heading
          topic={code ? `${devices} of ${maxDevices} devices` : "Nobody can join"}
          text={code ? invite : "The class is closed"}
        />
        {code && invitation ? (
          <Poster invitation={invitation} code={code} />
        ) : (
          <p class="class-note">
            {code
              ? "This computer is on no network. Connect it to the pupils' Wi-Fi, or make a hotspot."
              : "Opening it again makes a new code."}
          </p>
        )}
      </section>
      <aside>
        <div class="card">
          {invitations.length > 1 && (
            <label class="field">
              Network
              <select
                value={invitation?.address}
                onChange={(event) => (chosen.value = event.currentTarget.value)}
              >
                {invitations.map(({ address }) => (
                  <option key={address}>{address}</option>
                ))}
              </select>
            </label>
          )}
          {code ? (
            <Button icon={DoorClosed} once onClick={() => tell({ order: "close" })}>
              Close the class
            </Button>
          ) : (
            <Button kind="primary" icon={DoorOpen} once onClick={() => tell({ order: "open" })}>
              Open the class
            </Button>
          )}
          {code && devices === 0 && (
            <p class="quiet">
              If the page will not load on their devices, the school's network may keep devices apart. Use a
              hotspot instead.
            </p>
          )}
        </div>
        <Queue />
      </aside>
    </>
  );
}

function Poster({ invitation, code }: { invitation: Invitation; code: string }) {
  return (
    <div class="poster">
      {invitation.qr && <img src={invitation.qr} alt={`QR code of ${invitation.link}`} />}
      <div>
        <p>Scan it, or go to</p>
        <output aria-label="Address">{invitation.address}</output>
        <p>and type</p>
        <output class="code" aria-label="Code">
          {code}
        </output>
      </div>
    </div>
  );
}
