import numpy as np

from purlieu_tools.replication.area_evaluation import make_stratified_splits


def test_make_stratified_splits_samples_each_quintile_equally():
    splits = make_stratified_splits(np.arange(100.0), test_share=0.25)
    assert [np.bincount(test_rows // 20).tolist() for _, test_rows in splits] == [[5] * 5] * 10
