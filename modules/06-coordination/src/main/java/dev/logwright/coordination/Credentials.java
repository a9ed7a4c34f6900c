package dev.logwright.coordination;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;

/**
 * What a broker shows when it calls another. It goes on the wire as it is.
 *
 * @param brokerEpoch rises each time that the broker registers, so that a message from an earlier life can be recognized
 * @param secret kept in ZooKeeper, which clients do not reach, so that none can pose as a broker
 */
public record Credentials(int brokerId, long brokerEpoch, String secret) {
    public boolean hasSameSecretAs(Credentials other) {
        return MessageDigest.isEqual(
                secret.getBytes(StandardCharsets.UTF_8), other.secret.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public String toString() {
        return "broker " + brokerId + " in epoch " + brokerEpoch;
    }
}
