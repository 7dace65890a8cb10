<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.aer1</groupId>
    <artifactId>aer1-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>aer1-verify</artifactId>
  <description>Keys, trust and the offline verifier of AER-1 receipts and journals.</description>

  <dependencies>
    <dependency>
      <groupId>dev.aer1</groupId>
      <artifactId>aer1-canonical</artifactId>
    </dependency>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
    </dependency>
    <dependency>
      <!-- Without it, a timestamp is reported as not checked. -->
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.aer1</groupId>
      <artifactId>aer1-test-support</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
