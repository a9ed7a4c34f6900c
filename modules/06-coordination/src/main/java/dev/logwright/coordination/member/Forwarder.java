package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.broker.Refusal;
import dev.logwright.broker.catalog.Change;
import dev.logwright.coordination.Errand;
import dev.logwright.coordination.message.Forward;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.Timer;
import dev.logwright.wire.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Takes changes to the controller, whichever broker that is by then, and waits until this broker shows their effect. */
final class Forwarder {
    private static final int MOST_PENDING = 5_000;

    /** Half of the array elements that a request may have. */
    private static final long MOST_WEIGHT = 50_000;

    private static final long RETRY_MILLIS = 50;

    /** A little less than clients wait by default, so that they hear why it failed. */
    private static final long PATIENCE_MILLIS = 25_000;

    private final Environment environment;
    private final ControllerLine<Forward.Request, Forward.Response> line;
    private final ClusterView view;
    private final BooleanSupplier hasZooKeeper;
    private final Errand sending;
    private final Set<PendingChange> pending = new LinkedHashSet<>();

    Forwarder(
            Environment environment, Office office, ClusterView view, int connectMillis, BooleanSupplier hasZooKeeper) {
        this.environment = environment;
        this.line = new ControllerLine<>(environment, Forward.API, office::forward, connectMillis);
        this.view = view;
        this.hasZooKeeper = hasZooKeeper;
        this.sending = new Errand(environment.loop(), this::send);
    }

    CompletableFuture<Void> submit(Change change, boolean validateOnly) {
        if (pending.size() >= MOST_PENDING) {
            return failedFuture(new Refusal(
                    ErrorCode.POLICY_VIOLATION,
                    "more than " + MOST_PENDING + " changes to topics are waiting; try again"));
        }
        var id = new UUID(environment.random().nextLong(), environment.random().nextLong());
        var waiting = new PendingChange(id, change, validateOnly);
        Timer deadline = environment.loop().schedule(PATIENCE_MILLIS, () -> waiting.giveUp(whyLate()));
        pending.add(waiting);
        sending.request();
        return waiting.outcome().whenComplete((done, refusal) -> {
            deadline.cancel();
            pending.remove(waiting);
        });
    }

    /** Answers the changes whose effect this broker now shows. */
    void onState() {
        List.copyOf(pending).forEach(change -> change.completeIfShownAt(view.position()));
    }

    void switchTo(Contact contact) {
        line.switchTo(contact);
        sending.request();
    }

    void stop() {
        sending.stop();
        line.switchTo(null);
        List.copyOf(pending).forEach(change -> change.giveUp("the broker is shutting down"));
    }

    private String whyLate() {
        return hasZooKeeper.getAsBoolean()
                ? "the controller did not answer in time"
                : "the broker cannot reach ZooKeeper";
    }

    private CompletableFuture<Void> send() {
        List<PendingChange> batch = nextBatch();
        if (batch.isEmpty()) {
            return completedFuture(null);
        }
        List<Forward.Item> items = batch.stream().map(PendingChange::item).toList();
        return line.call(credentials -> new Forward.Request(credentials, items), PATIENCE_MILLIS)
                .exceptionally(failure -> Forward.Response.refusal(
                        Failures.cause(failure) instanceof ControllerLine.NotSentException
                                ? ErrorCode.NOT_CONTROLLER
                                : ErrorCode.REQUEST_TIMED_OUT))
                .thenAccept(response -> hear(response, batch));
    }

    private List<PendingChange> nextBatch() {
        var batch = new ArrayList<PendingChange>();
        long weight = 0;
        for (PendingChange change : pending) {
            if (change.needsVerdict()) {
                weight += change.item().change().weight();
                if (weight > MOST_WEIGHT && !batch.isEmpty()) {
                    break;
                }
                batch.add(change);
            }
        }
        return batch;
    }

    private void hear(Forward.Response response, List<PendingChange> batch) {
        if (response.error() == ErrorCode.NONE) {
            for (int index = 0; index < batch.size(); index++) {
                batch.get(index).hear(response.verdicts().get(index), response.position());
            }
            onState();
            sending.request();
            return;
        }
        if (response.error() == ErrorCode.REQUEST_TIMED_OUT) {
            batch.forEach(PendingChange::answerWasLost);
        }
        sending.requestIn(RETRY_MILLIS);
    }
}
