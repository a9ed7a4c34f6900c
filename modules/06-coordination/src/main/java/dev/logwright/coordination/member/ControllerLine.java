package dev.logwright.coordination.member;

import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.logwright.coordination.Credentials;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.EventLoop;
import dev.logwright.wire.Api;
import dev.logwright.wire.connection.ClientConnection;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Carries one kind of request to whoever is the controller. Each kind has a line of its own, because a connection answers
 * in order, and nothing should wait behind a long poll.
 */
final class ControllerLine<Q extends Record, R extends Record> {
    /** The controller could not be reached, so the request has certainly had no effect. */
    static final class NotSentException extends IOException {
        NotSentException(String message) {
            super(message);
        }
    }

    private final Environment environment;
    private final Api<Q, R> api;
    /** Serves the request, with no network, when this broker is the controller itself. */
    private final Function<Q, CompletableFuture<R>> ownOffice;

    private final long connectMillis;
    private @Nullable Contact contact;
    private @Nullable ClientConnection connection;
    /** The latest request's, which {@link #switchTo} fails if it is still awaited. */
    private CompletableFuture<R> answer = new CompletableFuture<>();

    private boolean sent;

    ControllerLine(
            Environment environment, Api<Q, R> api, Function<Q, CompletableFuture<R>> ownOffice, long connectMillis) {
        this.environment = environment;
        this.api = api;
        this.ownOffice = ownOffice;
        this.connectMillis = connectMillis;
    }

    /**
     * Sends a request. The last one must be over. The future fails with an {@code IOException}, or with an {@code
     * IllegalArgumentException} if the wire cannot carry the request.
     */
    CompletableFuture<R> call(Function<Credentials, Q> request, long timeoutMillis) {
        if (contact == null) {
            return failedFuture(new NotSentException("no controller is known"));
        }
        var mine = new CompletableFuture<R>();
        answer = mine;
        sent = false;
        Q body = request.apply(contact.credentials());
        if (contact.isWithSelf()) {
            relay(ownOffice.apply(body), mine);
        } else if (connection != null && connection.isOpen()) {
            relay(connection.send(api, body, timeoutMillis), mine);
        } else {
            connect(contact, mine, opened -> relay(opened.send(api, body, timeoutMillis), mine));
        }
        return mine;
    }

    /** Gives up at once on the request in flight, if any, and sends later ones by another contact, or nowhere. */
    void switchTo(@Nullable Contact next) {
        contact = next;
        if (connection != null) {
            connection.close();
        }
        String why = "the controller has changed";
        answer.completeExceptionally(sent ? new IOException(why) : new NotSentException(why));
    }

    private void connect(Contact to, CompletableFuture<R> mine, Consumer<ClientConnection> send) {
        EventLoop loop = environment.loop();
        String name = "broker-" + to.credentials().brokerId();
        loop.when(
                ClientConnection.open(
                        loop, environment.network(), to.controller().address(), name, connectMillis),
                opened -> {
                    if (mine.isDone()) {
                        opened.close();
                    } else {
                        connection = opened;
                        send.accept(opened);
                    }
                },
                failure -> mine.completeExceptionally(new NotSentException(String.valueOf(failure.getMessage()))));
    }

    private void relay(CompletableFuture<R> response, CompletableFuture<R> mine) {
        sent = true;
        environment.loop().when(response, mine::complete, mine::completeExceptionally);
    }
}
