"""Imports and licence notices are told from the code around them. `B ` marks such a line."""

import pytest

from symscout.search.boilerplate import boilerplate_lines, is_licence_file

SAMPLES = {
    "python": """B #!/usr/bin/env python
B # Copyright (c) 2020 The Authors.
B # You may not use this file except under its terms.

  # The default number of tries.
B from shop.cart import (
B     Cart,
B     total,
B )
B import os
  imported = os.environ["IMPORTED"]""",
    "go": """B /*
B Copyright 2021 The Authors.
B
B Licensed under the Apache License.
B */
B package shop
B import (
B 	"fmt"
B )
  var tries = 3""",
    "typescript": """B 'use strict'
B import {
B   total,
B } from './cart'
B export * from './tax'
B const path = require('path')
  export const tries = 3
  import.meta.hot.accept()""",
    "rust": """B // SPDX-License-Identifier: MIT
B use std::{
B     fmt,
B };
B pub use crate::cart::Cart;
  const TRIES: u8 = 3;""",
    "csharp": """B using System.IO;
B namespace Shop.Cart;
  using var file = File.Open(path);
  using (var other = File.Open(path)) {}""",
    "ruby": """B require "rack"
  use Rack::Deflater
  require(tries > 0)""",
    "c": """B #include <stdio.h>
  #define TRIES 3""",
}


@pytest.mark.parametrize("language", SAMPLES)
def test_only_imports_and_notices_are_boilerplate(language):
    marked = SAMPLES[language].split("\n")
    texts = [line[2:] for line in marked]
    expected = {number for number, line in enumerate(marked, 1) if line.startswith("B")}
    assert boilerplate_lines(texts, range(1, len(texts) + 1)) == expected
    for number in range(1, len(texts) + 1):
        assert boilerplate_lines(texts, [number]) == expected & {number}


def test_code_about_licences_is_no_licence():
    paths = ["LICENSE", "lib/LICENSE-MIT", "COPYING.txt", "app/license.py", "notice.rb"]
    assert list(map(is_licence_file, paths)) == [True, True, True, False, False]
