package dev.logwright.queue;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Lends messages to consumers. A message is <em>in flight</em> from its first delivery until it is acknowledged, and is
 * delivered again whenever its latest delivery has gone unanswered for too long. So every message is processed at least
 * once, and some more than once.
 *
 * <p>For one thread at a time. The caller says what time it is, so a test can skip an hour in no time.
 *
 * @param <T> the type of the messages, which are never null
 */
public final class AckQueue<T> {
    private final MessageQueue<T> source;
    private final long timeoutMillis;
    private final int maxInFlight;

    // exercise-begin
    private record Loan<M>(Delivery<M> delivery, long madeAtMillis) {}

    /** By receipt, in order of delivery. All have the same timeout, so the first is always the first to be overdue. */
    private final Map<Long, Loan<T>> loans = new LinkedHashMap<>();

    private long nextReceipt;

    private Optional<Delivery<T>> oldestOverdue(long nowMillis) {
        return loans.values().stream()
                .findFirst()
                .filter(oldest -> nowMillis - oldest.madeAtMillis() >= timeoutMillis)
                .map(Loan::delivery);
    }

    private Delivery<T> deliver(T message, int attempt, long nowMillis) {
        Delivery<T> delivery = new Delivery<>(nextReceipt++, message, attempt);
        loans.put(delivery.receipt(), new Loan<>(delivery, nowMillis));
        return delivery;
    }
    // exercise-end

    /**
     * Creates a queue with nothing in flight.
     *
     * @param source where new messages come from; producers go on offering to it
     * @param timeoutMillis a delivery is overdue once this much time, or more, has passed since it was made
     * @param maxInFlight the most messages that may be in flight at once
     */
    public AckQueue(MessageQueue<T> source, long timeoutMillis, int maxInFlight) {
        if (timeoutMillis < 1) {
            throw new IllegalArgumentException("timeoutMillis must be at least 1, not " + timeoutMillis);
        }
        if (maxInFlight < 1) {
            throw new IllegalArgumentException("maxInFlight must be at least 1, not " + maxInFlight);
        }
        this.source = source;
        this.timeoutMillis = timeoutMillis;
        this.maxInFlight = maxInFlight;
    }

    /**
     * Delivers a message, under a receipt that was never used before. Overdue messages come first, starting with the
     * one whose latest delivery was made first. Failing that, the source's next message comes, if fewer than {@code
     * maxInFlight} are in flight. Failing that, the result is empty.
     *
     * @param nowMillis the time, which never goes back from one call to the next
     */
    public Optional<Delivery<T>> receive(long nowMillis) {
        // exercise-begin
        Optional<Delivery<T>> overdue = oldestOverdue(nowMillis);
        if (overdue.isPresent()) {
            Delivery<T> previous = overdue.get();
            loans.remove(previous.receipt());
            return Optional.of(deliver(previous.message(), previous.attempt() + 1, nowMillis));
        }
        if (loans.size() >= maxInFlight) {
            return Optional.empty();
        }
        return source.poll().map(message -> deliver(message, 1, nowMillis));
        // exercise-end
    }

    /**
     * Finishes with a message for good and returns true, if the receipt is that of the latest delivery of a message in
     * flight, overdue or not. For any other receipt, changes nothing and returns false.
     */
    public boolean acknowledge(long receipt) {
        // exercise-begin
        return loans.remove(receipt) != null;
        // exercise-end
    }

    /** Returns how many messages have been delivered and not acknowledged. */
    public int inFlight() {
        // exercise-begin
        return loans.size();
        // exercise-end
    }
}
