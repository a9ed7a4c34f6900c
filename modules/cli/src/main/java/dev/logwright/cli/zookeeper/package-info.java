/** {@code logwright zookeeper}: a server for clusters on several machines, and a shell for looking inside one. */
@NullMarked
package dev.logwright.cli.zookeeper;

import org.jspecify.annotations.NullMarked;
