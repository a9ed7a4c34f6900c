/**
 * What the everyday tools share. Each tool has a package below this one, takes the flags of the Kafka script that it
 * stands for, prints in the same shape, and uses only the public client library, so it works against Apache Kafka too.
 *
 * <p>They depart from Kafka's scripts in how they fail: at once when no broker listens, in one sentence on standard
 * error, and always with a status other than 0.
 */
@NullMarked
package dev.logwright.cli.tools;

import org.jspecify.annotations.NullMarked;
