package dev.logwright.queue;

/**
 * One handing of a message to a consumer.
 *
 * @param receipt names this delivery, not the message: the consumer gives it back to acknowledge
 * @param message the work to do
 * @param attempt 1 the first time that the message is delivered, 2 the second time, and so on
 * @param <T> the type of the message
 */
public record Delivery<T>(long receipt, T message, int attempt) {}
