package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.coordination.Errand;
import dev.logwright.coordination.message.Poll;
import dev.logwright.runtime.Environment;
import dev.logwright.wire.ErrorCode;
import java.util.concurrent.CompletableFuture;

/** Pulls each new state from the controller. It asks for the next only when the broker has acted on the last. */
final class Poller {
    private static final long RETRY_MILLIS = 50;

    private final ControllerLine<Poll.Request, Poll.Response> line;
    private final ClusterView view;
    private final int sessionTimeoutMillis;
    private final Errand polling;

    Poller(Environment environment, Office office, ClusterView view, int sessionTimeoutMillis) {
        this.line = new ControllerLine<>(environment, Poll.API, office::poll, sessionTimeoutMillis);
        this.view = view;
        this.sessionTimeoutMillis = sessionTimeoutMillis;
        this.polling = new Errand(environment.loop(), this::poll);
    }

    void switchTo(Contact contact) {
        line.switchTo(contact);
        polling.request();
    }

    void stop() {
        polling.stop();
        line.switchTo(null);
    }

    /** The wait is short enough for a connection that has silently died to be noticed about as soon as a broker would be. */
    private CompletableFuture<Void> poll() {
        int wait = sessionTimeoutMillis / 2;
        return line.call(
                        credentials -> new Poll.Request(credentials, view.position(), wait),
                        (long) wait + sessionTimeoutMillis)
                .exceptionally(unreachable -> Poll.Response.refusal(ErrorCode.NETWORK_EXCEPTION))
                .thenCompose(response -> {
                    if (response.error() == ErrorCode.NONE || response.error() == ErrorCode.REQUEST_TIMED_OUT) {
                        polling.request();
                    } else {
                        polling.requestIn(RETRY_MILLIS);
                    }
                    return response.error() == ErrorCode.NONE ? view.accept(response) : completedFuture(null);
                });
    }
}
