package dev.logwright.coordination.member;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Change;
import dev.logwright.coordination.message.ChangeEntry;
import dev.logwright.coordination.message.Forward;
import dev.logwright.coordination.message.Position;
import dev.logwright.wire.ErrorCode;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A change on its way to the controller and back. */
final class PendingChange {
    private final Change change;
    private final Forward.Item item;
    private final CompletableFuture<Void> outcome = new CompletableFuture<>();
    private Forward.@Nullable Verdict verdict;
    private Position shownAt = Position.NOWHERE;
    /** An earlier attempt got no answer, so the controller may have made the change already. */
    private boolean mayBeMade;

    PendingChange(UUID id, Change change, boolean validateOnly) {
        this.change = change;
        this.item = new Forward.Item(id, validateOnly, ChangeEntry.of(change));
    }

    Forward.Item item() {
        return item;
    }

    CompletableFuture<Void> outcome() {
        return outcome;
    }

    boolean needsVerdict() {
        return verdict == null;
    }

    void answerWasLost() {
        mayBeMade = !item.validateOnly();
        // By the time of a second attempt, the name could belong to somebody's new topic.
        if (mayBeMade && change instanceof Change.Delete) {
            giveUp("the controller's answer was lost");
        }
    }

    void hear(Forward.Verdict answer, Position position) {
        verdict = answer;
        shownAt = position;
    }

    /** Even a refusal waits: whoever is told that a topic exists must be able to see it. */
    void completeIfShownAt(Position position) {
        if (verdict == null || shownAt.isAfter(position)) {
            return;
        }
        // A second attempt may be refused just because the first succeeded. Only a creation is safe from that, since
        // the controller recognizes it by its id.
        boolean creates = change instanceof Change.Create || change instanceof Change.CreateInternal;
        if (verdict.error() == ErrorCode.NONE) {
            outcome.complete(null);
        } else if (mayBeMade && !creates) {
            giveUp("the controller's answer was lost, and a second attempt found that " + verdict.reason());
        } else {
            outcome.completeExceptionally(new Refusal(verdict.error(), verdict.reason()));
        }
    }

    void giveUp(String why) {
        outcome.completeExceptionally(
                new Refusal(ErrorCode.REQUEST_TIMED_OUT, why + "; the change may or may not have been made"));
    }
}
