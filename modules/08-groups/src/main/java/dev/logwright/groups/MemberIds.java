package dev.logwright.groups;

import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A member's id is a name and a UUID. A static member's UUID begins with the time at which it was given out, so that of
 * two claimants to one instance id, any coordinator can tell which came later.
 */
final class MemberIds {
    private static final int LONGEST_NAME = 100;
    private static final int BITS_AFTER_TIME = 16;
    private static final Pattern TIME =
            Pattern.compile("-(\\p{XDigit}{8}-\\p{XDigit}{4})-\\p{XDigit}{4}-\\p{XDigit}{4}-\\p{XDigit}{12}$");

    private MemberIds() {}

    static String forDynamic(String clientId, RandomGenerator random) {
        return of(clientId, new UUID(random.nextLong(), random.nextLong()));
    }

    static String forStatic(String instanceId, long wallMillis, RandomGenerator random) {
        long high = (wallMillis << BITS_AFTER_TIME) | (random.nextLong() >>> (Long.SIZE - BITS_AFTER_TIME));
        return of(instanceId, new UUID(high, random.nextLong()));
    }

    /** Whether one static member's id was given out later than another's, by this coordinator or any other. */
    static boolean isNewer(String id, String than) {
        Matcher time = TIME.matcher(id);
        Matcher otherTime = TIME.matcher(than);
        return time.find() && otherTime.find() && time.group(1).compareTo(otherTime.group(1)) > 0;
    }

    private static String of(String name, UUID unique) {
        int[] prefix = name.codePoints().limit(LONGEST_NAME).toArray();
        return new String(prefix, 0, prefix.length) + "-" + unique;
    }
}
