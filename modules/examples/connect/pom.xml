<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.logwright</groupId>
    <artifactId>logwright-examples</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>logwright-example-connect</artifactId>
  <description>Kafka Connect follows a log file into a topic, and writes the topic to another file.</description>

  <properties>
    <connect.version>4.3.1</connect.version>
    <example.class>dev.logwright.examples.connect.FollowLog</example.class>
    <exec.skip>false</exec.skip>
  </properties>

  <dependencies>
    <!-- Connect uses the client's internals, so the two must be of one release. -->
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
      <version>${connect.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>connect-runtime</artifactId>
      <version>${connect.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>connect-file</artifactId>
      <version>${connect.version}</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
