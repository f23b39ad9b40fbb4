<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.highwater</groupId>
    <artifactId>highwater-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>highwater-engine</artifactId>
  <name>Highwater engine</name>
  <description>The rule, watermarks, off-heap table, timer wheel, ring and snapshots.</description>

  <properties>
    <module.name>dev.highwater</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.lmax</groupId>
      <artifactId>disruptor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.agrona</groupId>
      <artifactId>agrona</artifactId>
    </dependency>
  </dependencies>
</project>
