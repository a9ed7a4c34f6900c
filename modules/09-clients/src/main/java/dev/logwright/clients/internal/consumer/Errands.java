package dev.logwright.clients.internal.consumer;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.Cluster;
import dev.logwright.runtime.Environment;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Keeps cursors busy while a request is made for them, and tells them if it fails. */
final class Errands {
    private final Environment environment;
    private final Cluster cluster;
    private final Runnable onChange;

    Errands(Environment environment, Cluster cluster, Runnable onChange) {
        this.environment = environment;
        this.cluster = cluster;
        this.onChange = onChange;
    }

    <T> void await(List<Cursor> cursors, CompletableFuture<T> request, Consumer<T> onAnswer) {
        cursors.forEach(Cursor::requestBegan);
        environment
                .loop()
                .when(
                        request,
                        answer -> {
                            cursors.forEach(Cursor::requestEnded);
                            onAnswer.accept(answer);
                            onChange.run();
                        },
                        failure -> {
                            cursors.forEach(Cursor::requestEnded);
                            cursors.forEach(cursor -> failed(cursor, ClientFailure.from(failure)));
                        });
    }

    void failed(Cursor cursor, ClientFailure failure) {
        cluster.reconsider(cursor.partition(), failure);
        cursor.failed(failure, environment.clock().monotonicMillis());
        onChange.run();
    }
}
