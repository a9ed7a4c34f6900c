package dev.logwright.cli.tools.produce;

import dev.logwright.cli.CommandFailure;
import dev.logwright.clients.ClientException;
import dev.logwright.clients.Producer;
import dev.logwright.clients.ProducerRecord;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Sends lines until the input ends, one fails, or it is stopped. The input is read on a thread of its own, because a
 * read cannot be interrupted, and a failure should not have to wait for somebody to type the next line.
 */
final class LineSender {
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final Producer<byte[], byte[]> producer;
    private final boolean sync;
    private final Runnable prompt;
    private final CompletableFuture<Void> over = new CompletableFuture<>();
    private long acknowledged;
    private long firstFailedLine = Long.MAX_VALUE;
    private @Nullable String complaint;

    LineSender(Producer<byte[], byte[]> producer, boolean sync, Runnable prompt) {
        this.producer = producer;
        this.sync = sync;
        this.prompt = prompt;
    }

    /** Returns only if every line that was sent has been acknowledged. It closes the producer. */
    void send(LineReader lines, LineParser parser) {
        var reader = new Thread(() -> read(lines, parser), "logwright-input");
        reader.setDaemon(true);
        reader.setUncaughtExceptionHandler((thread, bug) -> over.completeExceptionally(bug));
        reader.start();
        over.join();
        producer.close();
        checkOutcome();
    }

    /** Reads no more, and gives up soon on the lines that are still on their way. */
    void stop() {
        over.complete(null);
        producer.close(GRACE);
    }

    private void read(LineReader lines, LineParser parser) {
        try {
            while (!over.isDone()) {
                prompt.run();
                byte[] line = lines.next();
                if (line == null || over.isDone()) {
                    break;
                }
                sendOne(lines.number(), parser.parse(line));
            }
        } catch (CommandFailure | ClientException | IOException e) {
            failed(lines.number(), "was not sent", e.getMessage());
        }
        over.complete(null);
    }

    private void sendOne(long number, ProducerRecord<byte[], byte[]> record) {
        var sent = producer.send(record, (metadata, failure) -> {
            if (failure == null) {
                succeeded();
            } else {
                // Anything else is the closing of the producer.
                failed(
                        number,
                        "was not acknowledged",
                        failure instanceof ClientException
                                ? failure.getMessage()
                                : "it was still on its way when the tool was stopped.");
            }
        });
        if (sync) {
            // The callback has noted a failure by now.
            sent.handle((metadata, failure) -> true).join();
        }
    }

    private synchronized void succeeded() {
        acknowledged++;
    }

    private synchronized void failed(long number, String how, @Nullable String why) {
        if (number < firstFailedLine) {
            firstFailedLine = number;
            complaint = how + ": " + String.valueOf(why).replaceFirst("^Could", "could");
        }
        over.complete(null);
    }

    private synchronized void checkOutcome() {
        if (complaint != null) {
            String others = acknowledged == 0
                    ? ""
                    : " (" + acknowledged + (acknowledged == 1 ? " other was)" : " others were)");
            throw new CommandFailure("Line " + firstFailedLine + " " + complaint.replaceFirst(": ", others + ": "));
        }
    }
}
