package dev.logwright.replication;

import dev.logwright.broker.Futures;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.replication.ReplicaFetch.PartitionAnswer;
import dev.logwright.replication.ReplicaFetch.Request;
import dev.logwright.replication.ReplicaFetch.Response;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.EventLoop;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.connection.ClientConnection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Fetches from one broker for all the partitions that it leads and this one follows: ask, copy, and ask again. The leader
 * keeps each question in a {@link FetchSession} until it answers, so a fetch names only those that have had an answer.
 */
final class Fetcher {
    private static final Logger LOG = LoggerFactory.getLogger(Fetcher.class);
    private static final long RETRY_MILLIS = 100;
    /** A new follower waits one millisecond for every so many positions that interrupting the fetch would repeat. */
    private static final int REPEATED_PER_MILLI = 2;

    private final Context context;
    private final EventLoop loop;
    private final Supplier<Optional<Address>> leadersAddress;
    private final Set<Follower> followers = new LinkedHashSet<>();
    /** Those whose position the next fetch must give, because they are new or have had their answer. */
    private final Set<Follower> toAskFor = new LinkedHashSet<>();

    /** Those whose position the leader holds in its session. */
    private final Map<TopicPartition, Follower> unanswered = new LinkedHashMap<>();

    private long sessionId;
    private @Nullable ClientConnection connection;
    private boolean running;
    private boolean interrupted;
    private int turn;

    Fetcher(Context context, Supplier<Optional<Address>> leadersAddress) {
        this.context = context;
        this.loop = context.environment().loop();
        this.leadersAddress = leadersAddress;
    }

    void add(Follower follower) {
        followers.add(follower);
        toAskFor.add(follower);
        if (!running) {
            running = true;
            loop.execute(this::next);
        }
        // Writes to the newcomer would otherwise wait until the leader has let go of a fetch that does not mention it.
        // But all the others must then be asked for again, so the more they are, the longer we gather newcomers first.
        loop.schedule(unanswered.size() / REPEATED_PER_MILLI, () -> {
            if (toAskFor.contains(follower)) {
                interrupt();
            }
        });
    }

    void remove(Follower follower) {
        toAskFor.remove(follower);
        if (followers.remove(follower) && followers.isEmpty()) {
            interrupt();
        }
    }

    /** Closing the connection is the only way to take back a fetch. The next one follows at once, in a new session. */
    private void interrupt() {
        if (connection != null && connection.inFlight() > 0) {
            interrupted = true;
            connection.close();
        }
    }

    private void next() {
        if (followers.isEmpty()) {
            running = false;
            disconnect();
        } else if (connection != null && connection.isOpen()) {
            fetch(connection);
        } else {
            leadersAddress.get().ifPresentOrElse(this::connect, this::retrySoon);
        }
    }

    private void connect(Address address) {
        var opening = ClientConnection.open(
                loop,
                context.environment().network(),
                address,
                "follower-" + context.self(),
                context.rules().timeoutMillis());
        loop.when(
                opening,
                opened -> {
                    connection = opened;
                    unanswered.clear();
                    toAskFor.addAll(followers);
                    next();
                },
                this::failed);
    }

    private void fetch(ClientConnection open) {
        var asking = new ArrayList<>(toAskFor);
        asking.removeIf(follower -> !follower.wantsToFetch());
        if (asking.isEmpty() && unanswered.isEmpty()) {
            retrySoon();
            return;
        }
        // A response has room for only so much, so each partition gets its turn at the front.
        Collections.rotate(asking, turn++);
        ReplicationRules rules = context.rules();
        var request = new Request(
                context.controller().credentials(),
                unanswered.isEmpty() ? ReplicaFetch.NEW_SESSION : sessionId,
                rules.fetchWaitMillis(),
                rules.fetchMaxBytes(),
                asking.stream().map(Follower::position).toList());
        for (Follower follower : asking) {
            toAskFor.remove(follower);
            unanswered.put(follower.partition(), follower);
        }
        long timeout = (long) rules.fetchWaitMillis() + rules.timeoutMillis();
        loop.when(open.send(ReplicaFetch.API, request, timeout), this::take, this::failed);
    }

    private void take(Response response) {
        if (response.error() != ErrorCode.NONE) {
            failed(new IOException("the fetch was answered with " + response.error()));
            return;
        }
        sessionId = response.sessionId();
        loop.when(Futures.each(response.answers(), this::deliver), copied -> next());
    }

    private CompletableFuture<Void> deliver(PartitionAnswer answered) {
        Follower follower = Objects.requireNonNull(unanswered.remove(answered.partition()), "an answer to no question");
        if (followers.contains(follower)) {
            toAskFor.add(follower);
        }
        return follower.take(answered.answer());
    }

    private void failed(Throwable failure) {
        if (!(failure instanceof IOException)) {
            throw new IllegalStateException("could not fetch from a leader", failure);
        }
        // A leader that has died is the controller's to notice, and to report.
        LOG.debug("Could not fetch: {}", failure.getMessage());
        disconnect();
        loop.schedule(interrupted ? 0 : RETRY_MILLIS, this::next);
        interrupted = false;
    }

    private void retrySoon() {
        loop.schedule(RETRY_MILLIS, this::next);
    }

    private void disconnect() {
        if (connection != null) {
            connection.close();
            connection = null;
        }
    }
}
