package dev.logwright.replication;

import dev.logwright.broker.Futures;
import dev.logwright.replication.ReplicaFetch.Request;
import dev.logwright.replication.ReplicaFetch.Response;
import dev.logwright.runtime.Address;
import dev.logwright.runtime.EventLoop;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.connection.ClientConnection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Fetches from one broker for all the partitions that it leads and this one follows: ask, copy, and ask again. */
final class Fetcher {
    private static final Logger LOG = LoggerFactory.getLogger(Fetcher.class);
    private static final long RETRY_MILLIS = 100;

    private final Context context;
    private final EventLoop loop;
    private final Supplier<Optional<Address>> leadersAddress;
    private final Set<Follower> followers = new LinkedHashSet<>();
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
        if (!running) {
            running = true;
            loop.execute(this::next);
        }
        // Writes to the newcomer would otherwise wait until the leader has let go of a fetch that does not mention it.
        interrupt();
    }

    void remove(Follower follower) {
        if (followers.remove(follower) && followers.isEmpty()) {
            interrupt();
        }
    }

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
                    next();
                },
                this::failed);
    }

    private void fetch(ClientConnection open) {
        var asking = new ArrayList<>(followers);
        asking.removeIf(follower -> !follower.wantsToFetch());
        if (asking.isEmpty()) {
            retrySoon();
            return;
        }
        // A response has room for only so much, so each partition gets its turn at the front.
        Collections.rotate(asking, turn++);
        ReplicationRules rules = context.rules();
        var request = new Request(
                context.controller().credentials(),
                rules.fetchWaitMillis(),
                rules.fetchMaxBytes(),
                asking.stream().map(Follower::position).toList());
        long timeout = (long) rules.fetchWaitMillis() + rules.timeoutMillis();
        loop.when(open.send(ReplicaFetch.API, request, timeout), response -> take(asking, response), this::failed);
    }

    private void take(List<Follower> asked, Response response) {
        if (response.error() != ErrorCode.NONE || response.answers().size() != asked.size()) {
            failed(new IOException("the fetch was answered with " + response.error()));
            return;
        }
        List<Integer> places = IntStream.range(0, asked.size()).boxed().toList();
        loop.when(Futures.each(places, i -> asked.get(i).take(response.answers().get(i))), copied -> next());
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
