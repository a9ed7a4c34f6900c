package dev.logwright.broker.network;

/**
 * How much of the broker its clients may take.
 *
 * @param maxRequestBytes the size of one request
 * @param maxHeldBytes memory for the unanswered requests and unsent replies of all connections together
 * @param maxIdleMillis how long a connection may go without finishing a request; negative for no limit
 */
public record ConnectionLimits(
        int maxRequestBytes, long maxHeldBytes, int maxConnections, int maxConnectionsPerHost, long maxIdleMillis) {}
