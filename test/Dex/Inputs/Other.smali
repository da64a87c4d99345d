.class public LКласс/名前;
.super LAbsent;
